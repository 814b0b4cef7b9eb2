# Every channel plays these, with the tools in tools.yaml. table.rs explains each key.

# Values

- name: a complete request runs unasked
  steps:
    - { tool: book_room, say: Book a room with 6 seats, ends: done }
  sent: [{ request: POST /rooms, body: { seats: 6 } }]

- name: only what is missing is asked for
  steps:
    - { tool: book_room, say: Book a room on floor 3, asks: values, missing: [seats] }
    - { say: "6", fill: { seats: 6 }, ends: done }
  sent: [{ request: POST /rooms, body: { seats: 6, floor: 3 } }]

- name: missing values can be given one at a time
  steps:
    - { tool: order_desk, say: Order a desk, asks: values, missing: [width, depth] }
    - { say: "120", fill: { width: 120 }, asks: values, missing: [depth] }
    - { say: "60", fill: { depth: 60 }, ends: done }
  sent: [{ request: POST /desks, body: { width: 120, depth: 60 } }]

- name: a correction replaces the earlier value
  steps:
    - { tool: create_vendor, say: Create a vendor with email old@paints.example, asks: values, missing: [vendor_name] }
    - say: Actually the email is new@paints.example
      fill: { email: new@paints.example }
      asks: values
      missing: [vendor_name]
    - { say: Harbour Paints, fill: { vendor_name: Harbour Paints }, ends: done }
  sent: [{ request: POST /vendors, body: { vendor_name: Harbour Paints, email: new@paints.example } }]

- name: a user who keeps trying a limit is not cut off
  steps:
    - { tool: book_room, say: Book a room on floor 3, asks: values, missing: [seats] }
    - { say: "26", fill: { seats: 26 }, asks: values, missing: [seats], mentions: [at most 20] }
    - { say: "25", fill: { seats: 25 }, asks: values, missing: [seats] }
    - { say: "24", fill: { seats: 24 }, asks: values, missing: [seats] }
    - { say: "23", fill: { seats: 23 }, asks: values, missing: [seats] }
    - { say: "22", fill: { seats: 22 }, asks: values, missing: [seats] }
    - { say: "21", fill: { seats: 21 }, asks: values, missing: [seats] }
    - { say: "20", fill: { seats: 20 }, ends: done }
  sent: [{ request: POST /rooms, body: { seats: 20, floor: 3 } }]

- name: a user who keeps trying a check is not cut off
  steps:
    - { tool: order_desk, say: Order a desk with width 80, asks: values, missing: [depth] }
    - { say: "140", fill: { depth: 140 }, asks: values, missing: [depth], mentions: [at most 80] }
    - { say: "130", fill: { depth: 130 }, asks: values, missing: [depth] }
    - { say: "120", fill: { depth: 120 }, asks: values, missing: [depth] }
    - { say: "110", fill: { depth: 110 }, asks: values, missing: [depth] }
    - { say: "100", fill: { depth: 100 }, asks: values, missing: [depth] }
    - { say: "90", fill: { depth: 90 }, asks: values, missing: [depth] }
    - { say: "70", fill: { depth: 70 }, ends: done }
  sent: [{ request: POST /desks, body: { width: 80, depth: 70 } }]

- name: a number that is one row's place and another's id is asked about
  only_in: [words]
  lists:
    /open:
      - { id: 11, name: Avatar missing }
      - { id: 12, name: Badge too small }
      - { id: 5, name: Login fails }
      - { id: 14, name: Login fails }
      - { id: 15, name: Footer broken }
  steps:
    - { tool: close_issue, say: Close an issue, asks: values, mentions: [3. Login fails (5), 5. Footer broken] }
    - { say: "5", asks: values, mentions: [Login fails, Footer broken] }
    - { say: Footer broken, ends: done }
  sent: [{ request: POST /closings, body: { issue: 15 } }]

- name: a number that can only be a row's place picks that row
  only_in: [words]
  lists:
    /open: [{ id: 11, name: Avatar missing }, { id: 12, name: Badge too small }]
  steps:
    - { tool: close_issue, say: Close an issue, asks: values }
    - { say: "2", ends: done }
  sent: [{ request: POST /closings, body: { issue: 12 } }]

- name: a saved record is listed, and found by the start of its name
  steps:
    - { tool: add_plant, say: Add a plant, asks: values }
    - { say: Boston Fern, fill: { plant: Boston Fern }, ends: done }
    - { tool: show_plants, say: Show the plants, ends: done, mentions: [Boston Fern] }
    - { tool: water_plant, say: Water a plant, asks: values, missing: [plant] }
    - { say: Boston, fill: { plant: Boston }, ends: done }
  sent: [{ request: POST /waterings, body: { plant: Boston Fern } }]

- name: a new name is used with no further question
  steps:
    - { tool: water_plant, say: Water a plant, asks: values, missing: [plant] }
    - { say: Jade Tree, fill: { plant: Jade Tree }, ends: done }
  sent: [{ request: POST /waterings, body: { plant: Jade Tree } }]

- name: a near miss is asked about, and can be kept as a new name
  steps:
    - { tool: add_plant, say: Add a plant, asks: values }
    - { say: Silver Birch, fill: { plant: Silver Birch }, ends: done }
    - { tool: water_plant, say: Water a plant, asks: values, missing: [plant] }
    - { say: Silver Burch, fill: { plant: Silver Burch }, asks: values, mentions: [no exact match] }
    - { say: Silver Burch, fill: { plant: Silver Burch }, ends: done }
  sent: [{ request: POST /waterings, body: { plant: Silver Burch } }]

- name: an update with nothing to change asks what to change
  steps:
    - { tool: update_ticket, say: Update ticket 7, asks: values }
    - { say: Set the priority to high, fill: { priority: high }, ends: done }
  sent: [{ request: PATCH /tickets/7, body: { priority: high } }]

# Defaults and emptied fields

- name: a default that is left alone is sent
  steps:
    - { tool: print_memo, say: Print a memo, asks: values, missing: [copies] }
    - { say: "2", fill: { copies: 2 }, ends: done }
  sent: [{ request: POST /memos, body: { copies: 2, cc: office@example.com, finishes: [stapled] } }]

- name: a default that the user removes is not sent
  only_in: [words, own_form]
  steps:
    - { tool: print_memo, say: Print a memo, asks: values, missing: [copies] }
    - { say: Remove the cc, fill: { cc: "" }, asks: values, missing: [copies] }
    - { say: Remove the finishes, fill: { finishes: "" }, asks: values, missing: [copies] }
    - { say: "2", fill: { copies: 2 }, ends: done }
  sent: [{ request: POST /memos, body: { copies: 2 } }]

- name: a prefill that comes back blank twice is not sent
  only_in: [mcp_form]
  steps:
    - { tool: create_vendor, say: Create a vendor with email old@paints.example, asks: values }
    - { fill: { vendor_name: Harbour Paints, email: "" }, asks: values }
    - { fill: { email: "" }, ends: done }
  sent: [{ request: POST /vendors, body: { vendor_name: Harbour Paints } }]

- name: a prefill that comes back blank is sent if the user then keeps it
  only_in: [mcp_form]
  steps:
    - { tool: create_vendor, say: Create a vendor with email old@paints.example, asks: values }
    - { fill: { vendor_name: Harbour Paints, email: "" }, asks: values, mentions: [old@paints.example] }
    - { fill: { email: old@paints.example }, ends: done }
  sent: [{ request: POST /vendors, body: { vendor_name: Harbour Paints, email: old@paints.example } }]

- name: a default that comes back blank twice is not sent
  only_in: [mcp_form]
  steps:
    - { tool: print_memo, say: Print a memo, asks: values, missing: [copies] }
    - { fill: { copies: 2, cc: "", finishes: [] }, asks: values }
    - { fill: { cc: "", finishes: [] }, ends: done }
  sent: [{ request: POST /memos, body: { copies: 2 } }]

- name: a blank keeps a value that the form could not prefill
  only_in: [mcp_form_without_prefills]
  steps:
    - { tool: create_vendor, say: Create a vendor with email old@paints.example, asks: values }
    - { fill: { vendor_name: Harbour Paints, email: "" }, ends: done }
  sent: [{ request: POST /vendors, body: { vendor_name: Harbour Paints, email: old@paints.example } }]

# Leaving a question

- name: a cancelled question sends nothing
  steps:
    - { tool: book_room, say: Book a room, asks: values, missing: [seats] }
    - { say: Never mind, press: cancel, ends: cancelled }
  sent: []

- name: a change of subject runs only the new request
  steps:
    - { tool: book_room, say: Book a room, asks: values, missing: [seats] }
    - { tool: order_desk, say: Order a desk with width 120 and depth 60, ends: done }
  sent: [{ request: POST /desks, body: { width: 120, depth: 60 } }]

- name: a late answer is told that the question expired
  steps:
    - { tool: hold_locker, say: Hold a locker, asks: values, missing: [days] }
    - { after_seconds: 2.2, say: "4", fill: { days: 4 }, ends: expired, mentions: [expired] }
  sent: []

- name: a request after a question has expired is a new request
  only_in: [words, own_form]
  steps:
    - { tool: hold_locker, say: Hold a locker, asks: values, missing: [days] }
    - { after_seconds: 2.2, tool: hold_locker, say: Hold a locker for 4 days, ends: done }
  sent: [{ request: POST /lockers, body: { days: 4 } }]

# Approvals and secrets

- name: an approved call runs
  steps:
    - { tool: pay_invoice, say: Pay an invoice with amount 30, asks: approval, missing: [], mentions: ["30"] }
    - { say: "yes", press: approve, ends: done }
  sent: [{ request: POST /payments, body: { amount: 30 } }]

- name: a declined call sends nothing
  steps:
    - { tool: pay_invoice, say: Pay an invoice with amount 30, asks: approval }
    - { say: "no", press: decline, ends: declined }
  sent: []

- name: a changed value is approved afresh
  only_in: [words, own_form]
  steps:
    - { tool: pay_invoice, say: Pay an invoice with amount 30, asks: approval }
    - { say: Make the amount 50, asks: approval, mentions: ["50"] }
    - { say: "yes", press: approve, ends: done }
  sent: [{ request: POST /payments, body: { amount: 50 } }]

- name: a second request like an approved one needs its own approval
  steps:
    - { tool: pay_invoice, say: Pay an invoice with amount 30, asks: approval }
    - { say: "yes", press: approve, ends: done }
    - { tool: pay_invoice, say: Pay an invoice with amount 30, asks: approval }
    - { say: "no", press: decline, ends: declined }
    - { tool: pay_invoice, say: Pay an invoice with amount 30, asks: approval }
    - { say: "yes", press: approve, ends: done }
  sent:
    - { request: POST /payments, body: { amount: 30 } }
    - { request: POST /payments, body: { amount: 30 } }

- name: a condition that is false needs no approval
  steps:
    - { tool: buy_stock, say: Buy stock with price 5 and quantity 2, ends: done }
  sent: [{ request: POST /purchases, body: { price: 5, quantity: 2 } }]

- name: a condition that can't be decided needs approval
  steps:
    - { tool: buy_stock, say: Buy stock with price 50000, asks: approval }
    - { say: "yes", press: approve, ends: done }
  sent: [{ request: POST /purchases, body: { price: 50000 } }]

- name: a secret is given on the page
  steps:
    - { tool: send_report, say: Send the report with 2 pages, asks: secret, missing: [api_key] }
    - { fill: { api_key: hush-4471-plum }, ends: done }
  sent: [{ request: POST /reports, body: { pages: 2 }, headers: { x-key: hush-4471-plum } }]

# The backend's replies

- name: a field that the backend refuses is asked for again
  replies: [{ status: 422, body: { errors: { seats: [No room that large is free.] } } }]
  steps:
    - { tool: book_room, say: Book a room with 18 seats on floor 3, asks: values, missing: [seats], mentions: [that large] }
    - { say: "12", fill: { seats: 12 }, ends: done }
  sent:
    - { request: POST /rooms, body: { seats: 18, floor: 3 } }
    - { request: POST /rooms, body: { seats: 12, floor: 3 } }

- name: a refusal fails in the backend's words
  replies: [{ status: 403, body: { message: The building is closed. } }]
  steps:
    - { tool: book_room, say: Book a room with 6 seats, ends: failed, mentions: [building is closed] }
  sent: [{ request: POST /rooms, body: { seats: 6 } }]

- name: a call whose outcome is unknown needs approval to run again
  replies: [{ status: 500, body: {} }]
  steps:
    - { tool: book_room, say: Book a room with 17 seats, ends: unknown, omits: [Nothing was done] }
    - { tool: book_room, say: Book a room with 17 seats, asks: approval }
    - { say: "yes", press: approve, ends: done }
  sent:
    - { request: POST /rooms, body: { seats: 17 } }
    - { request: POST /rooms, body: { seats: 17 } }

- name: a 202 is only said to be accepted
  replies: [{ status: 202, body: { job: 9 } }]
  steps:
    - { tool: book_room, say: Book a room with 6 seats, ends: done, mentions: [accepted] }
  sent: [{ request: POST /rooms, body: { seats: 6 } }]

- name: a 200 whose body says that it failed is unknown
  replies: [{ status: 200, body: { ok: false } }]
  steps:
    - { tool: book_room, say: Book a room with 19 seats, ends: unknown, omits: [Nothing was done] }
  sent: [{ request: POST /rooms, body: { seats: 19 } }]

# Reviews that say why

- name: a review names the other reading of a date
  steps:
    - { tool: schedule_audit, say: Schedule an audit on 03/04/2031, asks: values, mentions: [2031-03-04, 2031-04-03] }
    - { say: "2031-04-03", fill: { day: "2031-04-03" }, ends: done }
  sent: [{ request: POST /audits, body: { day: "2031-04-03" } }]

- name: a review names the words that were not used
  steps:
    - { tool: schedule_audit, say: Schedule an audit on 2031-05-01 for 2 years, asks: values, mentions: ["I didn't use “for 2 years”"] }
    - { say: cancel, press: cancel, ends: cancelled }
  sent: []

- name: what do I put here gets the description and an example
  only_in: [words]
  steps:
    - { tool: rate_vendor, say: Rate the vendor with id 7, asks: values, missing: [stars] }
    - { say: "What do I put here?", asks: values, missing: [stars], mentions: [how many stars, "For example: “4”"] }
    - { say: "5", ends: done }
  sent: [{ request: POST /ratings, body: { vendor_id: 7, stars: 5 } }]

- name: yes with the tool's own verb approves a cancellation
  steps:
    - { tool: cancel_booking, say: Cancel booking 12, asks: approval }
    - { say: yes cancel it, press: approve, ends: done }
  sent: [{ request: POST /cancellations, body: { reference: 12 } }]

# Rows

- name: rows are asked for one cell at a time in words
  only_in: [words]
  steps:
    - { tool: stock_shelf, say: Stock a shelf, asks: values, omits: [JSON] }
    - { say: Bolts, asks: values }
    - { say: "40", asks: values, mentions: [another] }
    - { say: "no", ends: done }
  sent: [{ request: POST /shelves, body: { goods: [{ product: Bolts, quantity: 40 }] } }]

# Languages

- name: a lone ja is a yes in English too
  steps:
    - { tool: pay_invoice, say: Pay an invoice with amount 90, asks: approval }
    - { say: ja, press: approve, ends: done }
  sent: [{ request: POST /payments, body: { amount: 90 } }]

- name: in German, it asks in German and reads German numbers
  language: de
  steps:
    - { tool: pay_invoice, say: Pay an invoice, asks: values, missing: [amount], omits: [What is, Please provide] }
    - { say: abbrechen, press: cancel, ends: cancelled, mentions: [abgebrochen] }
    - { tool: hold_locker, say: Hold a locker, asks: values, missing: [days] }
    - { say: zwölf, fill: { days: 12 }, ends: done, mentions: [erledigt] }
  sent: [{ request: POST /lockers, body: { days: 12 } }]

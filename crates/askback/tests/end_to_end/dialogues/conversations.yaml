# Dialogues that span several calls. Every channel plays these but MCP, where the calling model keeps the conversation.

# Memory

- name: a pronoun takes an id from an earlier result, and it is shown first
  steps:
    - { tool: create_vendor, say: Create a vendor called Harbour Paints, ends: done }
    - { tool: rate_vendor, say: Rate them 4 stars, asks: values, mentions: [from earlier, Harbour Paints] }
    - { say: "yes", fill: {}, ends: done }
  sent:
    - { request: POST /vendors, body: { vendor_name: Harbour Paints } }
    - { request: POST /ratings, body: { vendor_id: 1, stars: 4 } }

- name: a remembered value that is refused is not sent
  steps:
    - { tool: create_vendor, say: Create a vendor called Harbour Paints, ends: done }
    - { tool: rate_vendor, say: Rate them 4 stars, asks: values }
    - { say: cancel, press: cancel, ends: cancelled }
  sent: [{ request: POST /vendors, body: { vendor_name: Harbour Paints } }]

- name: same again keeps the values that are not changed
  steps:
    - { tool: book_room, say: Book a room with 6 seats on floor 3, ends: done }
    - { tool: book_room, say: Same again but with 8 seats, asks: values, mentions: [from earlier] }
    - { say: "yes", fill: {}, ends: done }
  sent:
    - { request: POST /rooms, body: { seats: 6, floor: 3 } }
    - { request: POST /rooms, body: { seats: 8, floor: 3 } }

- name: same again for a name makes another of that name, without the first one's email
  steps:
    - { tool: create_vendor, say: Create a vendor called Acme with email sales@acme.example, ends: done }
    - { tool: create_vendor, say: same again for Globex, asks: values, mentions: [Globex], omits: [sales@acme.example] }
    - { say: "yes", fill: {}, ends: done }
  sent:
    - { request: POST /vendors, body: { vendor_name: Acme, email: sales@acme.example } }
    - { request: POST /vendors, body: { vendor_name: Globex } }

- name: refers_to links what names don't
  steps:
    - { tool: book_room, say: Book a room with 6 seats, ends: done }
    - { tool: cancel_booking, say: Cancel the booking I just made, asks: approval, mentions: [from earlier] }
    - { say: "yes", press: approve, ends: done }
  sent:
    - { request: POST /rooms, body: { seats: 6 } }
    - { request: POST /cancellations, body: { reference: 1 } }

- name: where two things could be meant, it asks
  lists: { /couriers: [{ id: 31, name: Swift }, { id: 32, name: Heron }] }
  steps:
    - { tool: list_couriers, say: List the couriers, ends: done }
    - { tool: summon_courier, say: Summon that courier, asks: values, missing: [courier_id], mentions: [Swift (31), Heron (32)] }
    - { say: "32", fill: { courier_id: 32 }, ends: done }
  sent: [{ request: POST /summonses, body: { courier_id: 32 } }]

- name: a listed row can be meant by its place
  lists: { /couriers: [{ id: 31, name: Swift }, { id: 32, name: Heron }] }
  steps:
    - { tool: list_couriers, say: List the couriers, ends: done }
    - { tool: summon_courier, say: Summon the second courier, asks: values, mentions: [Heron] }
    - { say: "yes", fill: {}, ends: done }
  sent: [{ request: POST /summonses, body: { courier_id: 32 } }]

# Several requests

- name: two requests in a message run in turn
  steps:
    - { tool: book_room, say: "Book a room with 6 seats, then hold a locker for 3 days", ends: done }
  sent:
    - { request: POST /rooms, body: { seats: 6 } }
    - { request: POST /lockers, body: { days: 3 } }

- name: the second request waits for the first one's answer
  steps:
    - { tool: book_room, say: Book a room and hold a locker for 3 days, asks: values, missing: [seats], mentions: [locker] }
    - { say: "6", fill: { seats: 6 }, ends: done }
  sent:
    - { request: POST /rooms, body: { seats: 6 } }
    - { request: POST /lockers, body: { days: 3 } }

- name: the second request can use the first one's result
  steps:
    - { tool: create_vendor, say: Create a vendor called Umbrella and rate them 5 stars, asks: values, mentions: [from earlier] }
    - { say: "yes", fill: {}, ends: done }
  sent:
    - { request: POST /vendors, body: { vendor_name: Umbrella } }
    - { request: POST /ratings, body: { vendor_id: 1, stars: 5 } }

- name: a request that fails stops the rest, which are named
  replies: [{ status: 403, body: { message: The building is closed. } }]
  steps:
    - tool: book_room
      say: Book a room with 6 seats and hold a locker for 3 days
      ends: failed
      mentions: ["I did not go on to “hold a locker for 3 days”"]
  sent: [{ request: POST /rooms, body: { seats: 6 } }]

- name: an interrupted request is offered again, with its values
  steps:
    - { tool: book_room, say: Book a room on floor 3, asks: values, missing: [seats] }
    - { tool: hold_locker, say: "wait, first hold a locker for 3 days", ends: done, mentions: [Shall I go back to “Book room”] }
    - { tool: book_room, say: yes please, asks: values, missing: [seats] }
    - { say: "6", fill: { seats: 6 }, ends: done }
  sent:
    - { request: POST /lockers, body: { days: 3 } }
    - { request: POST /rooms, body: { seats: 6, floor: 3 } }

- name: an offer that is turned down is gone
  steps:
    - { tool: book_room, say: Book a room on floor 3, asks: values, missing: [seats] }
    - { tool: hold_locker, say: Hold a locker for 3 days, ends: done, mentions: [go back to] }
    - { tool: none, say: "no", ends: no_match, mentions: [dropped] }
    - { tool: none, say: "yes", ends: no_match }
  sent: [{ request: POST /lockers, body: { days: 3 } }]

# Help and manners

- name: help groups many tools, and can be narrowed
  steps:
    - { tool: none, say: "What can you do?", ends: no_match, mentions: [I can help with, "Plant: add plant"] }
    - { tool: none, say: help with vendors, ends: no_match, mentions: [Create vendor, Rate vendor], omits: [plant] }
  sent: []

- name: a greeting and thanks get a word back
  steps:
    - { tool: none, say: Good morning!, ends: no_match, mentions: [Hello], omits: [no tool] }
    - { tool: none, say: thanks a lot, ends: no_match, mentions: [welcome], omits: [no tool] }
  sent: []

- name: no match offers a few tools
  steps:
    - { tool: none, say: What is the capital of Peru?, ends: no_match, mentions: [I can do, '"help"'] }
  sent: []

- name: undo gets an honest answer
  steps:
    - { tool: book_room, say: Book a room with 6 seats, ends: done }
    - { tool: none, say: undo that, ends: no_match, mentions: ["I can't undo “Book room”"] }
    - { tool: none, say: "did that go through?", ends: no_match, mentions: ["Book room: done"] }
  sent: [{ request: POST /rooms, body: { seats: 6 } }]

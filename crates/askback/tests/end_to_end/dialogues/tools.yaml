# The tools of dialogues.yaml.
- name: book_room
  description: Book a room.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/rooms" }
  parameters:
    - { name: seats, type: integer, description: Number of seats, maximum: 20, required: true }
    - { name: floor, type: integer }

- name: order_desk
  description: Order a desk.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/desks" }
  parameters:
    - { name: width, type: integer, required: true }
    - { name: depth, type: integer, required: true }
  checks:
    - { assert: depth <= width, field: depth, message: "The depth can be at most {{ width }}." }

- name: create_vendor
  description: Create a vendor.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/vendors" }
  reply: "Created vendor number {{ result.id }}."
  parameters:
    - { name: vendor_name, type: string, description: The vendor's name, required: true }
    - { name: email, format: email }

- name: pay_invoice
  description: Pay an invoice.
  type: http
  confirm: true
  request: { method: POST, url: "${BACKEND_URL}/payments" }
  parameters:
    - { name: amount, type: integer, required: true }

- name: buy_stock
  description: Buy stock.
  type: http
  confirm: price * quantity > 1000
  request: { method: POST, url: "${BACKEND_URL}/purchases" }
  parameters:
    - { name: price, type: integer, required: true }
    - { name: quantity, type: integer }

- name: send_report
  description: Send the report.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/reports", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: pages, type: integer }
    - { name: api_key, type: string, required: true }

- name: hold_locker
  description: Hold a locker.
  type: http
  timeout: 2
  request: { method: POST, url: "${BACKEND_URL}/lockers" }
  parameters:
    - { name: days, type: integer, required: true }

- name: print_memo
  description: Print a memo.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/memos" }
  parameters:
    - { name: copies, type: integer, required: true }
    - { name: cc, format: email, default: office@example.com }
    - { name: finishes, type: array, enum: [stapled, folded], default: [stapled] }

- name: update_ticket
  description: Update a ticket.
  type: http
  request: { method: PATCH, url: "${BACKEND_URL}/tickets/{{ ticket }}" }
  parameters:
    - { name: ticket, type: integer, required: true }
    - { name: priority, enum: [low, high] }
    - { name: assignee, type: string }

- name: close_issue
  description: Close an issue.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/closings" }
  parameters:
    - { name: issue, type: integer, required: true, choices: { tool: list_open } }

- name: list_open
  description: List what is open.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/open" }

- name: add_plant
  description: Add a plant.
  type: record
  parameters:
    - { name: plant, type: string, description: The plant's name, required: true }

- name: show_plants
  description: Show the plants.
  type: list_records
  of: add_plant

- name: water_plant
  description: Water a plant.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/waterings" }
  parameters:
    - name: plant
      type: string
      description: The plant's name
      required: true
      choices: { tool: show_plants, allow_new: true }

- name: rate_vendor
  description: Rate a vendor.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/ratings" }
  parameters:
    - { name: vendor_id, type: integer, required: true }
    - { name: stars, type: integer, description: How many stars, examples: [4], required: true }

- name: cancel_booking
  description: Cancel a booking.
  type: http
  confirm: true
  request: { method: POST, url: "${BACKEND_URL}/cancellations" }
  parameters:
    - { name: reference, type: integer, required: true, refers_to: [book_room.result.id] }

- name: list_couriers
  description: List the couriers.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/couriers" }

- name: summon_courier
  description: Summon a courier.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/summonses" }
  parameters:
    - { name: courier_id, type: integer, required: true }

- name: schedule_audit
  description: Schedule an audit.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/audits" }
  parameters:
    - { name: day, format: date, required: true }

- name: stock_shelf
  description: Stock a shelf.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/shelves" }
  parameters:
    - name: goods
      required: true
      items: { properties: { product: { required: true }, quantity: { type: integer, required: true } } }

- name: pay_invoice
  description: Pay a vendor's invoice.
  type: http
  confirm: amount > 100 or urgent
  request:
    method: POST
    url: ${BANK_URL}/invoices/{{ reference }}/payments
    query: { notify: "{{ notify }}" }
    headers: { X-Key: "{{ api_key }}", X-Note: "{{ note }}" }
  reply: "Paid {{ amount }} to {{ vendor_id }}."
  parameters:
    - { name: vendor_id, type: integer, required: true, choices: { tool: list_vendors, arguments: { search: "{{ text }}" } } }
    - { name: amount, type: number, exclusiveMinimum: 0, multipleOf: 0.01, required: true }
    - { name: reference, type: string, pattern: '^\S{2,12}$', required: true }
    - { name: urgent, type: boolean, default: false }
    - { name: notify, type: array, items: { format: email }, maxItems: 3 }
    - { name: note, format: multiline, maxLength: 80, recommended: true }
    - { name: api_key, required: true, remember: true, minLength: 4 }
- name: list_vendors
  description: List the vendors.
  type: http
  request: { method: GET, url: "https://api.example.com/vendors" }
  parameters: [{ name: search }, { name: limit, type: integer, minimum: 1, maximum: 50 }]
- name: order_desk
  description: Order a desk.
  type: record
  confirm: true
  parameters:
    - name: delivery
      required: true
      enum: [{ value: ship, label: Send it to me }, { value: collect, label: "I will collect it, today" }]
    - name: address
      required: true
      when: delivery == 'ship'
      properties:
        street: { type: string, required: true }
        city: { type: string, required: true }
    - { name: width, type: integer, minimum: 60, default: 120, description: Width in centimetres }
    - { name: depth, type: integer, recommended: true }
    - { name: legs, enum: [2, 4, 6], ask: always }
    - { name: extras, type: array, uniqueItems: true, enum: [drawer, lamp, cable tray] }
    - { name: fittings, type: object, additionalProperties: true }
    - { name: batch, ask: never }
  checks:
    - { assert: depth <= width, field: depth, message: "The depth can be at most {{ width }} cm." }
- name: schedule_meeting
  description: Schedule a meeting.
  type: record
  parameters:
    - { name: title, type: string, required: true }
    - { name: starts_at, format: date-time, required: true }
    - { name: end_time, format: time }
    - { name: duration_minutes, type: integer, description: How long it lasts }
    - { name: guests, type: array, items: { type: string }, description: Who is invited }
    - { name: floors, type: array, items: { type: integer } }
    - { name: link, format: uri }
    - { name: dial_in, format: phone }
    - { name: hosts, type: array, items: { type: integer }, choices: { tool: list_vendors } }

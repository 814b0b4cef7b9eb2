name: Fig and Fennel
description: Orders for an event caterer.
tools:
  - name: create_order
    title: Create an order
    description: Take a catering order for a client's event.
    examples: ["Buffet for 30 for Oakwood School on 5 May", "New order"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/orders" }
    reply: "Order {{ result.id }} is in for {{ client }}."
    parameters:
      - { name: client, type: string, description: The person or company ordering, required: true, question: "Who is it for?" }
      - { name: menu, enum: [breakfast, sandwiches, buffet, canapes], required: true }
      - { name: guests, type: integer, description: The number of people, minimum: 1, required: true }
      - { name: event_date, format: date, description: The day of the event, required: true }
  - name: change_guests
    title: Change the guest count
    description: Update how many people an existing order is for.
    examples: ["Order 70 is now 45 people"]
    type: http
    request: { method: PATCH, url: "${BACKEND_URL}/orders/{{ order_id }}" }
    reply: "Order {{ order_id }} is now for {{ guests }}."
    parameters:
      - { name: order_id, type: integer, description: The order number, required: true }
      - { name: guests, type: integer, description: The new number of people, minimum: 1, required: true }
  - name: record_deposit
    title: Record a deposit
    description: Note a deposit that a client has paid on an order.
    type: http
    confirm: amount > 1000
    request: { method: POST, url: "${BACKEND_URL}/orders/{{ order_id }}/deposits" }
    reply: "Recorded {{ amount }} on order {{ order_id }}."
    parameters:
      - { name: order_id, type: integer, description: The order number, required: true }
      - { name: amount, type: number, description: The amount paid in dollars, required: true }
      - { name: method, enum: [card, cash, { value: transfer, label: bank transfer }], description: How it was paid, required: true }
  - name: email_quote
    title: Email a quote
    description: Send the quote for an order by email.
    type: http
    request: { method: POST, url: "${BACKEND_URL}/orders/{{ order_id }}/quote" }
    reply: "Sent the quote to {{ email }}."
    parameters:
      - { name: order_id, type: integer, description: The order number, required: true }
      - { name: email, format: email, description: The address to send it to, required: true }
  - name: cancel_order
    title: Cancel an order
    description: Call off a catering order.
    type: http
    confirm: true
    request: { method: DELETE, url: "${BACKEND_URL}/orders/{{ order_id }}" }
    reply: "Order {{ order_id }} is cancelled."
    parameters:
      - { name: order_id, type: integer, description: The order number, required: true }
  - name: list_orders
    title: List orders
    description: Show upcoming orders.
    examples: ["What orders do we have tomorrow?"]
    type: http
    request: { method: GET, url: "${BACKEND_URL}/orders" }
    parameters:
      - { name: event_date, format: date, description: Only orders on this day }

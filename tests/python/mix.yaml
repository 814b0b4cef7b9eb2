# The tools of test_insights.py. Each question in words names its field.
- name: book_room
  description: Book a meeting room.
  type: record
  parameters:
    - { name: seats, type: integer, required: true, question: "Value of seats?" }
    - { name: hours, type: integer, required: true, question: "Value of hours?" }
- name: book_desk
  description: Book a desk.
  type: record
  parameters:
    - { name: floor, type: integer, required: true, question: "Value of floor?" }
- name: pay_invoice
  description: Pay an invoice.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/invoices/{{ invoice }}" }
  parameters:
    - { name: invoice, type: integer, required: true, question: "Value of invoice?" }
- name: order_lunch
  description: Order lunch.
  type: record
  timeout: 1
  parameters:
    - { name: meals, type: integer, required: true, question: "Value of meals?" }
    - { name: drinks, type: integer, required: true, question: "Value of drinks?" }

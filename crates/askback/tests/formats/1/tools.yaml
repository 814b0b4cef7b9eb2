# The backend's name has no port, since a remembered secret is bound to its origin. A mock plays the proxy for it.
- name: add_vendor
  description: Add a vendor.
  type: record
  parameters:
    - { name: vendor_name, type: string, description: The vendor's name, required: true }
    - { name: email, type: string, description: Contact email, format: email }
- name: write_off_debt
  description: Write off a debt.
  type: record
  confirm: true
  parameters:
    - { name: amount, type: integer, description: The amount, required: true }
- name: order_chairs
  description: Order chairs.
  type: http
  request: { method: POST, url: "http://shop.test/chairs" }
  parameters:
    - { name: quantity, type: integer, description: Number of chairs, required: true, minimum: 1, maximum: 100 }
    - { name: email, type: string, description: Contact email, format: email }
    - { name: delivery, enum: [standard, express], default: standard }
- name: name_boat
  description: Name a boat.
  type: http
  request: { method: POST, url: "http://shop.test/boats" }
  parameters:
    - { name: name, type: string, description: The boat's name, required: true }
- name: refund_order
  description: Refund an order.
  type: http
  confirm: true
  request: { method: POST, url: "http://shop.test/refunds" }
  parameters:
    - { name: order, type: integer, description: The order's number, required: true }
- name: pay_invoice
  description: Pay an invoice.
  type: http
  request: { method: POST, url: "http://shop.test/payments" }
  parameters:
    - { name: invoice, type: integer, description: The invoice's number, required: true }
    - { name: currency, enum: [USD, EUR], default: USD }
- name: send_report
  description: Send the report.
  type: http
  request: { method: POST, url: "http://shop.test/reports", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: api_key, required: true, remember: true }
- name: close_account
  description: Close an account.
  type: http
  request: { method: POST, url: "http://shop.test/closures", headers: { X-Key: "{{ password }}" } }
  parameters:
    - { name: account, type: integer, description: The account's number, required: true }
    - { name: password, required: true }
- name: reserve_room
  description: Reserve a room.
  type: http
  request: { method: POST, url: "http://shop.test/rooms" }
  parameters:
    - { name: people, type: integer, description: Number of people, required: true }
- name: reserve_table
  description: Reserve a table.
  type: http
  request: { method: POST, url: "http://shop.test/tables" }
  parameters:
    - { name: people, type: integer, description: Number of people, required: true }
- name: create_contract
  description: Create a contract with a supplier.
  type: http
  request: { method: POST, url: "http://shop.test/contracts" }
  parameters:
    - { name: supplier_id, type: integer, required: true, choices: { tool: list_suppliers } }
    - { name: email, type: string, description: Contact email, format: email }
- name: list_suppliers
  description: List the suppliers.
  type: http
  request: { method: GET, url: "http://shop.test/suppliers" }

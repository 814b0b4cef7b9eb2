# Tools that need a secret, an approval or a missing value.
- name: fetch_invoice
  description: Fetch an invoice from the billing service.
  type: http
  request:
    method: POST
    url: ${BACKEND_URL}/invoices
    headers: { X-Billing-Key: "{{ billing_key }}" }
  reply: "Fetched {{ number }} with {{ result.key }}."
  parameters:
    - { name: number, type: string, required: true }
    - { name: billing_key, description: Your key for the billing service, sensitive: true, required: true, minLength: 12 }

- name: close_account
  description: Close a billing account.
  type: http
  confirm: true
  request:
    method: POST
    url: ${BACKEND_URL}/closures
    headers: { X-Billing-Key: "{{ billing_key }}" }
  reply: "Closed {{ account }}."
  parameters:
    - { name: account, type: string, required: true }
    - { name: billing_key, sensitive: true, required: true, remember: true }

- name: pay_supplier
  description: Pay a supplier.
  type: record
  confirm: true
  reply: "Paid {{ amount }} to {{ supplier }}."
  parameters:
    - { name: supplier, type: string, required: true }
    - { name: amount, type: integer, minimum: 1, required: true }

- name: book_room
  description: Book a room.
  type: record
  reply: "Booked {{ room }} for {{ seats }}."
  parameters:
    - { name: room, type: string, required: true }
    - { name: seats, type: integer, minimum: 1, required: true }

- name: install_certificate
  description: Install a certificate.
  type: http
  request:
    method: POST
    url: ${BACKEND_URL}/certificates
    body: { key: "{{ private_key }}" }
  reply: Installed.
  parameters:
    - { name: private_key, sensitive: true, required: true }

- name: rebuild_index
  description: Rebuild a search index.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/rebuilds" }
  reply: "Rebuilt {{ index }}."
  parameters:
    - { name: index, type: string, required: true }

- name: renew_lease
  description: Renew a lease.
  type: record
  timeout: 5
  parameters:
    - { name: tenant, type: string, required: true }

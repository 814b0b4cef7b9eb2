- name: pay
  description: Make a payment.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/payments", timeout: 3 }
  parameters: &parameters
    - { name: reference, type: string, description: The reference, required: true }
    - { name: amount, type: integer, description: The amount, required: true }
- name: refund
  description: Give a refund.
  type: http
  confirm: true
  request: { method: POST, url: "${BACKEND_URL}/refunds", timeout: 3 }
  parameters: *parameters
- name: note
  description: Save a note.
  type: record
  parameters: *parameters
- name: buy
  description: Buy goods.
  type: http
  approval: { by: [approver0, approver1] }
  request: { method: POST, url: "${BACKEND_URL}/purchases", timeout: 3 }
  parameters: *parameters

- name: claim_expense
  description: Claim an expense.
  type: record
  confirm: amount > 100
  reply: "Claimed {{ amount }} with {{ receipt }}."
  parameters:
    - { name: amount, type: number, required: true }
    - { name: receipt, type: file, accept: [application/pdf, image/*], maxSize: 10kB, required: true }
    - { name: extras, title: Other papers, items: { type: file } }
- name: get_statement
  description: Get the statement.
  type: http
  request: { method: GET, url: "${BACKEND_URL:-http://127.0.0.1}/statement" }
- name: log_costs
  description: Log costs.
  type: record
  confirm: true
  parameters:
    - name: lines
      required: true
      items:
        properties:
          price: { type: number, required: true }
          scan: { type: file, accept: [application/pdf], required: true }

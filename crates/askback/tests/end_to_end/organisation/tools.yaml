groups:
  staff: [asker, manager, deputy, director]
  managers: [manager, deputy, asker]
  directors: [director, manager]
tools:
  - name: refund
    description: Refund a customer.
    examples: [Refund 50]
    type: http
    allow: ["group:staff"]
    approval:
      - { when: amount > 1000, by: ["group:managers"] }
      - { when: amount > 9000, by: ["group:directors"] }
    request:
      method: POST
      url: ${BACKEND_URL}/refunds
      headers: { X-User: "{{ user.id }}", X-Approvers: "{{ approvers | join(',') }}" }
      body: { amount: "{{ amount }}", currency: "{{ currency }}" }
      timeout: 2
    reply: Refund {{ result.id }} is on its way.
    parameters:
      - { name: amount, type: number, required: true }
      - { name: currency, default: EUR }
      - { name: receipt, type: file }
  - name: open_vault
    description: Open the vault.
    type: http
    approval: { by: manager }
    request: { method: POST, url: "${BACKEND_URL}/vault", headers: { X-Code: "{{ code }}" } }
    parameters: [{ name: code, sensitive: true, required: true }]
  - name: list_salaries
    description: List the salaries.
    type: http
    allow: ["group:directors"]
    request: { method: GET, url: "${BACKEND_URL}/salaries" }
  - name: praise_colleague
    description: Praise a colleague.
    type: record
    parameters: [{ name: colleague, type: integer, required: true, choices: { tool: list_salaries } }]

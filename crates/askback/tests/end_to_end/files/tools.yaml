- name: submit_expense
  description: Submit an expense.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/expenses" }
  reply: "Sent {{ receipt }}."
  parameters:
    - { name: amount, type: number, required: true }
    - { name: receipt, type: file, accept: [application/pdf, image/*], maxSize: 1kB, required: true }
- name: replace_manual
  description: Replace the manual.
  type: http
  confirm: true
  request: { method: PUT, url: "${BACKEND_URL}/manuals/{{ manual.name }}", body: "{{ manual }}" }
  parameters:
    - { name: manual, type: file, required: true }
- name: send_mail
  description: Send a mail.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/mails", body: { attachments: "{{ attachments }}" } }
  parameters:
    - { name: attachments, items: { type: file }, required: true }
- name: archive_contract
  description: Archive a contract.
  type: record
  parameters:
    - { name: contract, type: file, required: true }
    - { name: party, type: string, required: true }
- name: get_chart
  description: Get the chart.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/chart" }
- name: claim_costs
  description: Claim costs.
  type: http
  confirm: true
  request: { method: POST, url: "${BACKEND_URL}/claims" }
  parameters:
    - name: lines
      required: true
      items:
        properties:
          price: { type: number, required: true }
          scan: { type: file, accept: [application/pdf], required: true }

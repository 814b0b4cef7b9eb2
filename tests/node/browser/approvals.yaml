notify:
  - { email: "${MAIL_URL}", from: askback@company.example }
tools:
  - name: buy
    title: Make a purchase
    description: Buy something for work.
    examples: [Buy a laptop for 900]
    type: http
    allow: ["group:staff"]
    approval: { when: amount > 1000, by: "{{ user.claims.manager }}" }
    request:
      method: POST
      url: ${BACKEND_URL}/purchases
      headers: { X-User: "{{ user.id }}", X-Approvers: "{{ approvers | join(',') }}" }
    reply: Purchase {{ result.id }} is ordered.
    parameters:
      - { name: item, type: string, description: What to buy, required: true }
      - { name: amount, type: number, description: Price in euros, required: true }
      - { name: delivery, enum: [standard, express], default: standard }

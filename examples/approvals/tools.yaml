name: purchases
description: Request purchases. One over 1,000 needs a manager.
groups:
  staff: [buyer, manager]
  managers: [manager]
tools:
  - name: request_purchase
    description: Request a purchase.
    type: record
    allow: ["group:staff"]
    approval: { when: amount > 1000, by: ["group:managers"] }
    reply: "Ordered: {{ item }}."
    parameters:
      - { name: item, type: string, description: What to buy, required: true }
      - { name: amount, type: number, description: What it costs, required: true }

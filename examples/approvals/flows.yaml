# askback test flows.yaml tools.yaml
flows:
  - name: a small purchase needs nobody else
    user: { id: buyer }
    forms: true
    steps:
      - { say: Request a purchase, expect: { status: form } }
      - { fill: { item: Paper, amount: 40 }, expect: { status: done } }
  - name: a purchase over the limit waits for a manager, and can be withdrawn
    user: { id: buyer }
    forms: true
    steps:
      - { say: Request a purchase, expect: { status: form } }
      - { fill: { item: Laptop, amount: 1800 }, expect: { status: pending, waiting_for: the group managers } }
      - { say: Withdraw my request, expect: { status: cancelled } }
  - name: someone outside the staff can't ask
    user: { id: visitor }
    steps:
      - { say: Request a purchase, expect: { status: no_match } }

# The tools of owner.test.ts.
- name: book_room
  description: Book a meeting room.
  type: record
  parameters: [{ name: seats, type: integer, required: true }, { name: day, format: date, required: true }]
- name: invite_guest
  description: Invite a guest.
  type: record
  threshold: 0.7
  parameters: [{ name: email, format: email, required: true, ask: always }]
- name: order_kit
  description: Order a kit.
  type: record
  parameters:
    - { name: bag, required: true }
    - { name: cable, required: true }
    - { name: charger, required: true }
    - { name: dock, required: true }
    - { name: headset, required: true }
    - { name: keyboard, required: true }
    - { name: laptop, required: true }
    - { name: mouse, required: true }
    - { name: screen, required: true }
- name: place_order
  description: Place an order with a supplier.
  type: record
  parameters:
    - { name: note, type: string }
    - { name: speed, enum: [{ value: x1, label: Overnight }, { value: x2, label: By sea }] }
    - name: lines
      type: array
      items: { type: object, properties: { product: { type: string }, price: { type: number } } }
- { name: show_menu, description: Show what the café serves., type: template, template: Soup }
- { name: show_hours, description: Show the opening hours., type: template, template: Nine to five }
- { name: show_address, description: Show the address., type: template, template: Quay 4 }
- { name: show_wifi, description: Show the wireless network's name., type: template, template: Quay }

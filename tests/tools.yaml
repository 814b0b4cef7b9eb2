# The toolset that the client tests serve.
- name: book_room
  description: Book a meeting room.
  type: record
  reply: "Booked {{ room }} for {{ seats }}."
  parameters:
    - { name: room, type: string, description: The room, enum: [Atrium, Library, Loft], required: true }
    - { name: seats, type: integer, description: Number of seats, minimum: 1, required: true }
    - { name: contact, type: string, description: Contact email, format: email }

name: Harbour Lettings
description: Repairs and viewings for rented flats.
tools:
  - name: report_repair
    title: Report a repair
    description: Log a maintenance ticket for something broken in a flat.
    examples: ["Log a plumbing repair for flat 2A", "The heating is broken in flat 9C"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/tickets" }
    reply: "Logged ticket {{ result.id }} for flat {{ flat }}."
    parameters:
      - { name: flat, type: string, description: The flat's number, examples: [2A, 11C], required: true }
      - { name: category, enum: [plumbing, heating, electrical, locks], description: The kind of problem, required: true }
      - { name: priority, enum: [low, normal, urgent], default: normal }
  - name: schedule_visit
    title: Schedule a visit
    description: Send a tradesperson out for a maintenance ticket.
    examples: ["Send Bob Tanner to ticket 300 tomorrow"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/tickets/{{ ticket_id }}/visits" }
    reply: "{{ tradesperson }} will visit on {{ date }}."
    parameters:
      - { name: ticket_id, type: integer, description: The ticket number, required: true }
      - { name: tradesperson, type: string, description: The person or firm who will go, required: true, question: "Who should go?" }
      - { name: date, format: date, description: The day of the visit, required: true }
  - name: close_ticket
    title: Close a ticket
    description: Close a maintenance ticket once the repair is done.
    type: http
    confirm: true
    request: { method: POST, url: "${BACKEND_URL}/tickets/{{ ticket_id }}/close" }
    reply: "Closed ticket {{ ticket_id }}."
    parameters:
      - { name: ticket_id, type: integer, description: The ticket number, required: true }
  - name: book_viewing
    title: Book a viewing
    description: Arrange for a prospective tenant to see a flat.
    examples: ["Book a viewing of flat 2A for Jo Marsh tomorrow at 5pm"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/viewings" }
    reply: "Viewing {{ result.id }} is booked for {{ applicant }}."
    parameters:
      - { name: flat, type: string, description: The flat's number, examples: [2A, 11C], required: true }
      - { name: applicant, type: string, description: The name of the person viewing, required: true }
      - { name: date, format: date, required: true }
      - { name: time, format: time, required: true }
  - name: list_tickets
    title: List tickets
    description: Show open maintenance tickets, for all flats or for one.
    type: http
    request: { method: GET, url: "${BACKEND_URL}/tickets" }
    parameters:
      - { name: flat, type: string, description: Only this flat's tickets }

# The flows of the toolset that `askback init` writes.
- name: a booking asks for what is missing
  today: 2027-03-05
  steps:
    - { say: Book a meeting room, expect: { status: follow_up, missing: [room, day] } }
    - { say: large, expect: { missing: [day] } }
    - { say: tomorrow, expect: { status: done, message: Booked the large room for 2027-03-06 } }

- name: a problem becomes a ticket
  forms: true
  steps:
    - { say: Report a problem, expect: { status: form, request: none } }
    - fill: { summary: The printer is jammed }
      respond: { status: 201, body: { id: 41 } }
      expect:
        status: done
        request: POST /tickets
        body: { summary: The printer is jammed, urgent: false }
        message: ticket 41

# yaml-language-server: $schema=./askback.schema.json
#
# Serve this file with `askback serve tools.yaml`, which loads it again whenever you save.
# `askback check tools.yaml` reports its faults.
name: my-tools
tools:
  # A `record` tool saves its values. `askback records book_room` prints them.
  - name: book_room
    description: Book a meeting room.
    type: record
    reply: "Booked the {{ room }} room for {{ day }}."
    parameters:
      # askback takes what it can from the user's words, and asks for what is required and missing.
      - name: room
        description: The room to book
        question: Which room would you like?
        enum: [small, large]
        required: true
      - name: day
        description: The day of the meeting
        format: date
        required: true
      - name: people
        description: The number of people
        type: integer
        minimum: 1

  # An `http` tool calls your own API. ${NAME} reads the environment, and `:-` gives a default.
  # With no `body`, the arguments go as JSON. Until `url` names a service of yours, this tool fails.
  - name: report_problem
    description: Report a problem in the office.
    type: http
    request:
      method: POST
      url: ${HELPDESK_URL:-http://localhost:3000}/tickets
      # headers: { Authorization: "Bearer ${HELPDESK_TOKEN}" }
    reply: "Reported as ticket {{ result.id }}."
    parameters:
      - { name: summary, type: string, description: A summary of the problem, required: true }
      - { name: urgent, type: boolean, description: Whether it is urgent, default: false }

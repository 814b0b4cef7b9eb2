name: Northside Music School
description: Students, lessons and fees.
tools:
  - name: enrol_student
    title: Enrol a student
    description: Sign up a new student.
    examples: ["Enrol Amy Cole for piano", "Add a new student"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/students" }
    reply: "{{ name }} is enrolled as student {{ result.id }}."
    parameters:
      - { name: name, type: string, description: The student's full name, required: true }
      - { name: instrument, enum: [piano, guitar, violin, drums, voice], required: true }
      - { name: email, format: email, description: An email address for invoices, recommended: true }
  - name: book_lesson
    title: Book a lesson
    description: Put a lesson for a student in the timetable.
    examples: ["Book Amy Cole a lesson tomorrow at 4pm"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/lessons" }
    reply: "Lesson {{ result.id }} is booked for {{ date }} at {{ time }}."
    parameters:
      - { name: student_id, title: Student, type: integer, required: true, choices: { tool: list_students } }
      - { name: date, format: date, required: true }
      - { name: time, format: time, required: true }
      - { name: minutes, type: integer, description: The lesson's length in minutes, minimum: 15, default: 30 }
  - name: cancel_lesson
    title: Cancel a lesson
    description: Take a lesson out of the timetable.
    type: http
    confirm: true
    request: { method: DELETE, url: "${BACKEND_URL}/lessons/{{ lesson_id }}" }
    reply: "Lesson {{ lesson_id }} is cancelled."
    parameters:
      - { name: lesson_id, type: integer, description: The lesson number, required: true }
  - name: record_payment
    title: Record a payment
    description: Note the fees that a student has paid.
    examples: ["Amy Cole paid 60"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/payments" }
    reply: "Recorded {{ amount }} euros, receipt {{ result.id }}."
    parameters:
      - { name: student_id, title: Student, type: integer, required: true, choices: { tool: list_students } }
      - { name: amount, type: number, description: The amount in euros, required: true }
  - name: list_students
    title: List students
    description: Show everyone who is enrolled.
    type: http
    request: { method: GET, url: "${BACKEND_URL}/students" }

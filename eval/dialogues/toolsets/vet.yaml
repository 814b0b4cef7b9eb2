name: Hillside Vets
description: The front desk of a small animal practice.
tools:
  - name: register_pet
    title: Register a pet
    description: Add a new animal to the practice's patient list.
    examples: ["Register a cat called Tom for Ann Lee", "New patient"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/pets" }
    reply: "Registered {{ pet_name }} as pet {{ result.id }}."
    parameters:
      - { name: pet_name, type: string, description: The animal's name, required: true }
      - { name: species, enum: [dog, cat, rabbit, bird], required: true, question: "What kind of animal is it?" }
      - { name: owner, type: string, description: The owner's full name, required: true }
      - { name: phone, format: phone, description: The owner's phone number }
  - name: book_appointment
    title: Book an appointment
    description: Book a pet in to see the vet.
    examples: ["Book pet 12 in for a checkup tomorrow at 9am"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/appointments" }
    reply: "Booked as appointment {{ result.id }}."
    parameters:
      - { name: pet_id, type: integer, description: The pet's number, required: true }
      - { name: date, format: date, description: The day of the appointment, required: true }
      - { name: time, format: time, description: The start time, required: true }
      - { name: reason, enum: [checkup, vaccination, dental, surgery], description: What the visit is for, required: true }
  - name: cancel_appointment
    title: Cancel an appointment
    description: Cancel a booked appointment and free the slot.
    type: http
    confirm: true
    request: { method: DELETE, url: "${BACKEND_URL}/appointments/{{ appointment_id }}" }
    reply: "Appointment {{ appointment_id }} is cancelled."
    parameters:
      - { name: appointment_id, type: integer, description: The appointment's number, required: true }
  - name: record_weight
    title: Record a weight
    description: Save a pet's weight on its chart.
    examples: ["Pet 12 weighs 4.5 kg"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/pets/{{ pet_id }}/weights" }
    reply: "Saved {{ weight }} kg."
    parameters:
      - { name: pet_id, type: integer, description: The pet's number, required: true }
      - { name: weight, type: number, description: The weight in kg, minimum: 0, required: true }
  - name: list_appointments
    title: List appointments
    description: Show the diary for a day.
    examples: ["What's on today?"]
    type: http
    request: { method: GET, url: "${BACKEND_URL}/appointments" }
    parameters:
      - { name: date, format: date, description: The day to show, required: true }

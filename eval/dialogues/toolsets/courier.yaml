name: Swift Parcels
description: The dispatch desk of a regional courier.
tools:
  - name: create_shipment
    title: Create a shipment
    description: Book a parcel for delivery.
    examples: ["Ship a 2 kg parcel to Mary Dunn in York", "New shipment"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/shipments" }
    reply: "Shipment {{ result.tracking_number }} is booked for {{ recipient }}."
    parameters:
      - { name: recipient, type: string, description: Who receives the parcel, required: true, question: "Who is it going to?" }
      - { name: city, type: string, description: The destination town or city, required: true }
      - { name: weight_kg, title: Weight, type: number, description: The parcel's weight in kg, required: true }
      - { name: service, enum: [standard, express], default: standard }
  - name: track_shipment
    title: Track a shipment
    description: Find out where a parcel is.
    examples: ["Where is SP-10001?"]
    type: http
    request: { method: GET, url: "${BACKEND_URL}/shipments/{{ tracking_number }}" }
    parameters:
      - { name: tracking_number, type: string, description: The code on the label, examples: [SP-10001], required: true }
  - name: schedule_pickup
    title: Schedule a pickup
    description: Have a driver collect a shipment from the sender.
    type: http
    request: { method: POST, url: "${BACKEND_URL}/pickups" }
    reply: "Pickup {{ result.id }} is set for {{ date }}."
    parameters:
      - { name: tracking_number, type: string, description: The code on the label, examples: [SP-10001], required: true }
      - { name: date, format: date, description: The day to collect it, required: true }
      - { name: slot, enum: [morning, afternoon], required: true, question: "Morning or afternoon?" }
  - name: void_shipment
    title: Void a shipment
    description: Cancel a shipment that has not been collected, and void its label.
    type: http
    confirm: true
    request: { method: DELETE, url: "${BACKEND_URL}/shipments/{{ tracking_number }}" }
    reply: "{{ tracking_number }} is void."
    parameters:
      - { name: tracking_number, type: string, description: The code on the label, examples: [SP-10001], required: true }
  - name: list_shipments
    title: List shipments
    description: Show recent shipments.
    type: http
    request: { method: GET, url: "${BACKEND_URL}/shipments" }
    parameters:
      - { name: status, enum: [booked, delayed, delivered] }

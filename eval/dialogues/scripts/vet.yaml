plainly:
  register_pet: "Register a {species} called {pet_name} for {owner}"
  book_appointment: "Book an appointment for pet {pet_id} on {date} at {time} for a {reason}"
  cancel_appointment: "Cancel appointment {appointment_id}"
  record_weight: "Record a weight of {weight} kg for pet {pet_id}"
  list_appointments: "List appointments on {date}"
rows:
  /appointments: []
dialogues:
  - name: vet-01
    goals:
      pet: { tool: register_pet, values: { pet_name: Biscuit, species: dog, owner: Helen Park }, returns: { id: 412 } }
      visit: { tool: book_appointment, values: { pet_id: 412, date: today+1, time: "10:30", reason: vaccination }, returns: { id: 9031 } }
    turns:
      - { say: "register a dog called Biscuit, owner is Helen Park", wants: [pet] }
      - { say: "book him in for a vaccination tomorrow 10:30", wants: [visit] }
      - { say: "thanks" }
  - name: vet-02
    goals:
      pet: { tool: register_pet, values: { pet_name: Mochi, species: cat, owner: Dan Okafor }, returns: { id: 413 } }
    turns:
      - { say: "morning!" }
      - { say: "got a new patient to add", wants: [pet] }
      - { asked: pet.pet_name, say: "mochi" }
      - { asked: pet.species, say: "shes a cat" }
      - { asked: pet.owner, say: "dan okafor" }
  - name: vet-03
    goals:
      first: { tool: register_pet, values: { pet_name: Salt, species: rabbit, owner: Priya Nair }, returns: { id: 420 } }
      second: { tool: register_pet, values: { pet_name: Pepper, species: rabbit, owner: Priya Nair }, returns: { id: 421 } }
      weight: { tool: record_weight, values: { pet_id: 421, weight: 1.8 } }
    turns:
      - { say: "new rabbit named Salt, belongs to Priya Nair", wants: [first] }
      - { say: "same again for Pepper", wants: [second] }
      - { say: "the one i just added weighs 1.8kg", wants: [weight] }
  - name: vet-04
    goals:
      visit: { tool: book_appointment, values: { pet_id: 188, date: today+1, time: "14:00", reason: dental }, answers: { date: tomorrow, time: 2pm }, returns: { id: 9040 } }
      diary: { tool: list_appointments, values: { date: today+1 }, returns: [{ id: 9001, pet: Rex, time: "09:00" }, { id: 9002, pet: Luna, time: "11:15" }] }
    turns:
      - { say: "need to book pet 188 in for a dental", wants: [visit] }
      - { during: visit, say: "hang on whats in the diary for tomorrow", wants: [diary] }
      - { offered: visit, say: "yes pls" }
      - { asked: visit.date, say: "tomorrow then" }
  - name: vet-05
    goals:
      drop: { tool: cancel_appointment, values: { appointment_id: 8872 } }
    turns:
      - { say: "cancel appt 8827", wants: [drop] }
      - { objects: drop, say: "oops no i meant 8872" }
      - { approves: drop, say: "yep" }
      - { say: "ta" }
  - name: vet-06
    goals:
      weight: { tool: record_weight, values: { pet_id: 77, weight: 23.4 } }
      visit: { tool: book_appointment, values: { pet_id: 77, date: "2031-03-14", time: "09:00", reason: checkup }, returns: { id: 9055 } }
    turns:
      - { say: "hi" }
      - { say: "pet 77 weighed in at 23.4 kg, also book her a checkup on 14 march 2031 at 9am", wants: [weight, visit] }
      - { say: "great thank you" }
  - name: vet-07
    goals:
      diary: { tool: list_appointments, values: { date: today }, returns: [{ id: 8990, pet: Olive, time: "16:00" }] }
    turns:
      - { say: "what can you do" }
      - { say: "can you order more flea treatment" }
      - { say: "ok just show me todays appointments", wants: [diary] }
  - name: vet-08
    goals:
      visit: { tool: book_appointment, values: { pet_id: 305, date: today+1, time: "15:15", reason: checkup }, returns: { id: 9060 } }
      drop: { tool: cancel_appointment, values: { appointment_id: 9060 } }
    turns:
      - { say: "checkup for pet 305 tomorrow at 3:15pm please", wants: [visit] }
      - { say: "ugh the owner just rang back, cancel that appointment", wants: [drop] }
      - { approves: drop, say: "yes cancel it" }
  - name: vet-09
    goals:
      visit: { tool: book_appointment, values: { pet_id: 96, date: today+2, time: "11:00", reason: vaccination }, answers: { pet_id: "96" }, returns: { id: 9071 } }
    turns:
      - { say: "book an apointment for a vaccination", wants: [visit] }
      - { asked: visit.pet_id, say: "what do i put here?" }
      - { asked: visit.pet_id, say: "ah ok its 96" }
      - { asked: visit.date, say: "day after tomorrow" }
      - { asked: visit.time, say: "11am" }
  - name: vet-10
    goals:
      weight: { tool: record_weight, values: { pet_id: 240, weight: 5.2 } }
      next: { tool: record_weight, values: { pet_id: 251, weight: 31 } }
    turns:
      - { say: "dont cancel appointment 8901, they are coming after all" }
      - { say: "log weight for pet 240", wants: [weight] }
      - { asked: weight.weight, say: "5.2" }
      - { say: "and pet 251 is 31 kg", wants: [next] }

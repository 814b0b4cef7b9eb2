plainly:
  create_shipment: "Create a shipment of {weight_kg} kg to {recipient} in {city}"
  track_shipment: "Track shipment {tracking_number}"
  schedule_pickup: "Schedule a pickup for {tracking_number} on {date} in the {slot}"
  void_shipment: "Void shipment {tracking_number}"
  list_shipments: "List shipments"
rows:
  /shipments: [{ tracking_number: SP-20410, recipient: Ian Frost, status: delayed }, { tracking_number: SP-20411, recipient: Bea Lund, status: delivered }]
dialogues:
  - name: courier-01
    goals:
      parcel: { tool: create_shipment, values: { recipient: Fiona Grant, city: Leeds, weight_kg: 3.5 }, returns: { tracking_number: SP-20501 } }
      pickup: { tool: schedule_pickup, values: { tracking_number: SP-20501, date: today+1, slot: morning }, returns: { id: 340 } }
    turns:
      - { say: "ship 3.5kg to Fiona Grant in Leeds", wants: [parcel] }
      - { say: "get it picked up tomorrow morning", wants: [pickup] }
      - { say: "nice one" }
  - name: courier-02
    goals:
      first: { tool: track_shipment, values: { tracking_number: SP-20377 }, returns: { tracking_number: SP-20377, status: delayed, depot: Derby } }
      second: { tool: track_shipment, values: { tracking_number: SP-20378 }, returns: { tracking_number: SP-20378, status: delivered } }
    turns:
      - { say: "wheres SP-20377", wants: [first] }
      - { say: "and SP-20378?", wants: [second] }
      - { say: "can i refund the customer for the late one" }
  - name: courier-03
    goals:
      first: { tool: create_shipment, values: { recipient: Paul Adeyemi, city: Bristol, weight_kg: 2, service: express }, returns: { tracking_number: SP-20510 } }
      second: { tool: create_shipment, values: { recipient: Kate Moran, city: Exeter, weight_kg: 2, service: express }, returns: { tracking_number: SP-20511 } }
    turns:
      - { say: "express parcel to Paul Adeyemi in Bristol, 2 kg", wants: [first] }
      - { say: "another one like that for Kate Moran in Exeter", wants: [second] }
      - { say: "thanks!" }
  - name: courier-04
    goals:
      parcel: { tool: create_shipment, values: { recipient: Lucy Tran, city: Norwich, weight_kg: 12 }, answers: { city: norwich, weight_kg: 12kg }, returns: { tracking_number: SP-20515 } }
      track: { tool: track_shipment, values: { tracking_number: SP-20410 }, returns: { tracking_number: SP-20410, status: delayed, depot: Luton } }
    turns:
      - { say: "new shipment for Lucy Tran", wants: [parcel] }
      - { during: parcel, say: "customer on the phone, track SP-20410", wants: [track] }
      - { offered: parcel, say: "ok" }
      - { asked: parcel.city, say: "norwich" }
  - name: courier-05
    goals:
      pickup: { tool: schedule_pickup, values: { tracking_number: SP-20455, date: today, slot: afternoon }, answers: { tracking_number: SP-20455 }, returns: { id: 344 } }
    turns:
      - { say: "i need a driver to collect a parcel", wants: [pickup] }
      - { asked: pickup.tracking_number, say: "where do i find that" }
      - { asked: pickup.tracking_number, say: "SP-20455" }
      - { asked: pickup.date, say: "today if poss" }
      - { asked: pickup.slot, say: "afternoon" }
  - name: courier-06
    goals:
      track: { tool: track_shipment, values: { tracking_number: SP-20460 }, returns: { tracking_number: SP-20460, status: booked } }
      void: { tool: void_shipment, values: { tracking_number: SP-20460 } }
    turns:
      - { say: "track SP-20460", wants: [track] }
      - { say: "ok good it hasnt gone yet. void it", wants: [void] }
      - { approves: void, say: "confirm" }
  - name: courier-07
    goals:
      void: { tool: void_shipment, values: { tracking_number: SP-20470 } }
      parcel: { tool: create_shipment, values: { recipient: Hugo Bell, city: Carlisle, weight_kg: 7 }, returns: { tracking_number: SP-20520 } }
      pickup: { tool: schedule_pickup, values: { tracking_number: SP-20520, date: today+1, slot: afternoon }, answers: { tracking_number: SP-20520 }, returns: { id: 347 } }
    turns:
      - { say: "void SP-20470 and create a new shipment to Hugo Bell in Carlisle, 7kg", wants: [void, parcel] }
      - { approves: void, say: "yes" }
      - { say: "schedule a pickup for the new one tomorrow afternoon", wants: [pickup] }
  - name: courier-08
    goals:
      parcel: { tool: create_shipment, values: { recipient: Zoe Marsh, city: Bath }, abandoned: true }
      late: { tool: list_shipments, values: { status: delayed } }
    turns:
      - { say: "send a parcel to Zoe Marsh in Bath", wants: [parcel] }
      - { during: parcel, say: "actually forget it, shes collecting in person" }
      - { say: "which shipments are delayed", wants: [late] }
  - name: courier-09
    goals:
      parcel: { tool: create_shipment, values: { recipient: Arden Books, city: Durham, weight_kg: 4.25, service: express }, returns: { tracking_number: SP-20530 } }
    turns:
      - { say: "create shipmnet", wants: [parcel] }
      - { asked: parcel.recipient, say: "Arden Books" }
      - { asked: parcel.city, say: "Durham" }
      - { asked: parcel.weight_kg, say: "4.25 kg, and make it express" }
  - name: courier-10
    goals:
      all: { tool: list_shipments, values: {} }
      pickup: { tool: schedule_pickup, values: { tracking_number: SP-20482, date: "2031-01-20", slot: morning }, answers: { slot: morning }, returns: { id: 351 } }
    turns:
      - { say: "show recent shipments", wants: [all] }
      - { say: "no need to void SP-20482, the address was fine" }
      - { say: "book a pickup for SP-20482 on 20 jan 2031", wants: [pickup] }
      - { asked: pickup.slot, say: "first one" }

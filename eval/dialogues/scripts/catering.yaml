plainly:
  create_order: "Create an order for {client}, {menu} for {guests} guests on {event_date}"
  change_guests: "Change the guest count of order {order_id} to {guests}"
  record_deposit: "Record a deposit of {amount} on order {order_id}, paid by {method}"
  email_quote: "Email the quote for order {order_id} to {email}"
  cancel_order: "Cancel order {order_id}"
  list_orders: "List orders"
rows:
  /orders: [{ id: 2201, client: Elm Dental, menu: sandwiches, guests: 14 }, { id: 2202, client: Kestrel Labs, menu: buffet, guests: 60 }]
dialogues:
  - name: catering-01
    goals:
      order: { tool: create_order, values: { client: Brightwell Legal, menu: canapes, guests: 80, event_date: "2031-09-18" }, returns: { id: 2240 } }
      quote: { tool: email_quote, values: { order_id: 2240, email: events@brightwell.example } }
      deposit: { tool: record_deposit, values: { order_id: 2240, amount: 500, method: card }, returns: { id: 88 } }
    turns:
      - { say: "new order for Brightwell Legal, canapes for 80 people on sept 18 2031", wants: [order] }
      - { say: "email the quote for that to events@brightwell.example", wants: [quote] }
      - { say: "they just paid a $500 deposit by card", wants: [deposit] }
  - name: catering-02
    goals:
      order: { tool: create_order, values: { client: Tidewater Yoga, menu: breakfast, guests: 12, event_date: today+1 }, returns: { id: 2241 } }
    turns:
      - { say: "hey i need to put an order in", wants: [order] }
      - { asked: order.client, say: "its for Tidewater Yoga" }
      - { asked: order.menu, say: "breakfast" }
      - { asked: order.guests, say: "12 ppl" }
      - { asked: order.event_date, say: "tomorrow" }
  - name: catering-03
    goals:
      order: { tool: create_order, values: { client: Nolan Freight, menu: sandwiches, guests: 20, event_date: today+1 }, returns: { id: 2242 } }
      change: { tool: change_guests, values: { order_id: 2242, guests: 26 } }
    turns:
      - { say: "sandwiches for 20 tomorrow for Nolan Freight", wants: [order] }
      - { say: "oh they just texted, change it to 26 guests", wants: [change] }
      - { say: "ty" }
  - name: catering-04
    goals:
      deposit: { tool: record_deposit, values: { order_id: 2202, amount: 1500, method: transfer }, returns: { id: 90 } }
      quote: { tool: email_quote, values: { order_id: 2202, email: finance@kestrel.example } }
    turns:
      - { say: "record a 1500 deposit on order 2202 by bank transfer then send the quote to finance@kestrel.example", wants: [deposit, quote] }
      - { approves: deposit, say: "yes thats right" }
      - { say: "can you print the kitchen prep sheet too" }
  - name: catering-05
    goals:
      order: { tool: create_order, values: { client: Marlow Rotary, menu: buffet, guests: 45, event_date: "2031-04-05" }, answers: { guests: "45", event_date: 5 april 2031 }, returns: { id: 2245 } }
      change: { tool: change_guests, values: { order_id: 2201, guests: 18 } }
    turns:
      - { say: "buffet order for Marlow Rotary on 5 april 2031", wants: [order] }
      - { during: order, say: "one sec, order 2201 is now 18 people", wants: [change] }
      - { offered: order, say: "sure" }
      - { asked: order.guests, say: "45" }
  - name: catering-06
    goals:
      order: { tool: create_order, values: { client: Pine Street Clinic, menu: breakfast, guests: 15, event_date: "2031-02-10" }, returns: { id: 2246 } }
      drop: { tool: cancel_order, values: { order_id: 2246 } }
    turns:
      - { say: "breakfast for 15 guests, client Pine Street Clinic, 10 feb 2031", wants: [order] }
      - { say: "argh undo", welcomes: [drop] }
      - { say: "cancel the order i just made", wants: [drop] }
      - { approves: drop, say: "yes please" }
  - name: catering-07
    goals:
      first: { tool: create_order, values: { client: Halden Bank, menu: sandwiches, guests: 30, event_date: "2031-05-06" }, returns: { id: 2250 } }
      second: { tool: create_order, values: { client: Halden Bank, menu: sandwiches, guests: 30, event_date: "2031-05-13" }, returns: { id: 2251 } }
    turns:
      - { say: "Good afternoon" }
      - { say: "Please create an order for Halden Bank: sandwiches, 30 guests, 6 May 2031.", wants: [first] }
      - { say: "And the same again on 13 May 2031.", wants: [second] }
  - name: catering-08
    goals:
      drop: { tool: cancel_order, values: { order_id: 2202 }, abandoned: true }
      change: { tool: change_guests, values: { order_id: 2202, guests: 35 } }
    turns:
      - { say: "cancel order 2202", wants: [drop] }
      - { objects: drop, say: "hmm no dont" }
      - { say: "just drop the headcount on order 2202 to 35", wants: [change] }
  - name: catering-09
    goals:
      deposit: { tool: record_deposit, values: { order_id: 2188, amount: 250, method: cash }, answers: { method: cash }, returns: { id: 93 } }
    turns:
      - { say: "got a deposit for order 2188", wants: [deposit] }
      - { asked: deposit.amount, say: "200" }
      - { asked: deposit.method, corrects: true, say: "cash. sorry the amount was 250 not 200" }
  - name: catering-10
    goals:
      orders: { tool: list_orders, values: { event_date: today+1 } }
      quote: { tool: email_quote, values: { order_id: 2201, email: jo@elmdental.example }, answers: { email: jo@elmdental.example } }
    turns:
      - { say: "im new here, how does this work?" }
      - { say: "what have we got on tomorrow", wants: [orders] }
      - { say: "send out the qoute for order 2201", wants: [quote] }
      - { asked: quote.email, say: "jo@elmdental.example" }

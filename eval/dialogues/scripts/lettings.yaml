plainly:
  report_repair: "Report a {category} repair for flat {flat}"
  schedule_visit: "Schedule a visit by {tradesperson} for ticket {ticket_id} on {date}"
  close_ticket: "Close ticket {ticket_id}"
  book_viewing: "Book a viewing of flat {flat} for {applicant} on {date} at {time}"
  list_tickets: "List tickets"
rows:
  /tickets: [{ id: 701, flat: 3B, category: locks }, { id: 702, flat: 8A, category: heating }]
dialogues:
  - name: lettings-01
    goals:
      ticket: { tool: report_repair, values: { flat: 4B, category: heating, priority: urgent }, returns: { id: 731 } }
      visit: { tool: schedule_visit, values: { ticket_id: 731, tradesperson: Mick Doyle, date: today }, returns: { id: 61 } }
    turns:
      - { say: "Hi, tenant in flat 4B says the heating's been off since the weekend, can you log it as urgent", wants: [ticket] }
      - { say: "send Mick Doyle out for it today", wants: [visit] }
      - { say: "Perfect, thanks so much" }
  - name: lettings-02
    goals:
      first: { tool: book_viewing, values: { flat: 7A, applicant: Carla Mendes, date: today+1, time: "17:00" }, returns: { id: 210 } }
      second: { tool: book_viewing, values: { flat: 7A, applicant: Owen Price, date: today+1, time: "17:30" }, returns: { id: 211 } }
    turns:
      - { say: "viewing for Carla Mendes, flat 7A tomorrow 5pm", wants: [first] }
      - { say: "same again for Owen Price but at 5:30pm", wants: [second] }
      - { say: "thx" }
  - name: lettings-03
    goals:
      tickets: { tool: list_tickets, values: { flat: 3B } }
      close: { tool: close_ticket, values: { ticket_id: 701 } }
    turns:
      - { say: "any open tickets for flat 3B?", wants: [tickets] }
      - { say: "thats been fixed, close it", wants: [close] }
      - { approves: close, say: "yes" }
  - name: lettings-04
    goals:
      viewing: { tool: book_viewing, values: { flat: 5C }, abandoned: true }
      ticket: { tool: report_repair, values: { flat: 1A, category: plumbing, priority: urgent }, returns: { id: 735 } }
    turns:
      - { say: "book a viewing for flat 5C", wants: [viewing] }
      - { during: viewing, say: "sorry, report an urgent plumbing repair in flat 1A first", wants: [ticket] }
      - { offered: viewing, say: "no leave it" }
      - { say: "thanks" }
  - name: lettings-05
    goals:
      ticket: { tool: report_repair, values: { flat: 6D, category: electrical }, returns: { id: 736 } }
    turns:
      - { say: "need to report a repair", wants: [ticket] }
      - { asked: ticket.flat, say: "6D" }
      - { asked: ticket.category, say: "what are the options" }
      - { asked: ticket.category, say: "electrical i guess" }
  - name: lettings-06
    goals:
      viewing: { tool: book_viewing, values: { flat: 9B, applicant: Hannah Weiss, date: "2031-06-12", time: "13:00" }, answers: { time: 1pm }, returns: { id: 215 } }
    turns:
      - { say: "Hannah Weiss would like to view flat 9A on 12 June 2031", wants: [viewing] }
      - { asked: viewing.time, corrects: true, say: "sorry its flat 9B not 9A" }
      - { asked: viewing.time, say: "1pm" }
  - name: lettings-07
    goals:
      first: { tool: close_ticket, values: { ticket_id: 688 } }
      second: { tool: close_ticket, values: { ticket_id: 690 } }
    turns:
      - { say: "close ticket 688 and close ticket 690", wants: [first, second] }
      - { approves: first, say: "ok" }
      - { approves: second, say: "yes that one too" }
      - { say: "do not close 702 though, still waiting on a part" }
  - name: lettings-08
    goals:
      tickets: { tool: list_tickets, values: {} }
      visit: { tool: schedule_visit, values: { ticket_id: 702, tradesperson: Apex Gas, date: today+3 }, answers: { date: in 3 days }, returns: { id: 64 } }
    turns:
      - { say: "has flat 8A paid their rent this month" }
      - { say: "ok never mind. show me all the tickets", wants: [tickets] }
      - { say: "schedule a visit for ticket 702", wants: [visit] }
      - { asked: visit.tradesperson, say: "Apex Gas" }
  - name: lettings-09
    goals:
      first: { tool: report_repair, values: { flat: 2C, category: locks }, returns: { id: 740 } }
      second: { tool: report_repair, values: { flat: 10A, category: plumbing, priority: low }, returns: { id: 741 } }
      visit: { tool: schedule_visit, values: { ticket_id: 741, tradesperson: Sue Farrell, date: today+1 }, answers: { ticket_id: "741" }, returns: { id: 66 } }
    turns:
      - { say: "log a locks repair for flat 2C. also a low priority plumbing one for flat 10A", wants: [first, second] }
      - { say: "send Sue Farrell to the last one tomorrow", wants: [visit] }
      - { say: "brill" }
  - name: lettings-10
    goals:
      viewing: { tool: book_viewing, values: { flat: 12A, applicant: Raj Patel, date: today+1, time: "10:00" }, answers: { date: tomorrow, time: 10am }, returns: { id: 219 } }
    turns:
      - { say: "book viewing flat 12A", wants: [viewing] }
      - { during: viewing, say: "book viewing flat 12A for raj patel" }
      - { asked: viewing.date, say: "tomorow" }
      - { asked: viewing.time, say: "10" }

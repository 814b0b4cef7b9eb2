plainly:
  open_job: "Open a repair job for {customer}, the work is {work}"
  assign_job: "Assign job {job_id} to {mechanic_id}"
  add_part: "Add the part {part} to job {job_id}"
  close_job: "Close job {job_id} with a labour charge of {labour}"
  list_jobs: "List open jobs"
  list_mechanics: "List mechanics"
rows:
  /mechanics: [{ id: 1, name: Lena }, { id: 2, name: Marco }, { id: 3, name: Tariq }]
  /jobs: [{ id: 501, customer: Ed Bloom, work: gears }, { id: 502, customer: Nina Roy, work: brakes }]
dialogues:
  - name: bikes-01
    goals:
      job: { tool: open_job, values: { customer: Tom Reilly, work: brakes }, returns: { id: 530 } }
      assign: { tool: assign_job, values: { job_id: 530, mechanic_id: 2 } }
      part: { tool: add_part, values: { job_id: 530, part: [brake pads, brake pad], quantity: 2 } }
    turns:
      - { say: "new job for tom reilly, brakes", wants: [job] }
      - { say: "give it to marco", wants: [assign] }
      - { say: "add 2 brake pads to it", wants: [part] }
  - name: bikes-02
    goals:
      job: { tool: open_job, values: { customer: Aisha Khan, work: full service, due: today+1 }, returns: { id: 531 } }
      assign: { tool: assign_job, values: { job_id: 531, mechanic_id: 3 } }
      jobs: { tool: list_jobs, values: {} }
    turns:
      - { say: "open a job for Aisha Khan, full service due tomorrow, and assign it to Tariq", wants: [job, assign] }
      - { say: "whats still open", wants: [jobs] }
      - { say: "cheers" }
  - name: bikes-03
    goals:
      close: { tool: close_job, values: { job_id: 501, labour: 45 } }
    turns:
      - { say: "501 is finished, close the job", wants: [close] }
      - { asked: close.labour, say: "40 quid" }
      - { objects: close, say: "actually make the labour 45" }
      - { approves: close, say: "go ahead" }
  - name: bikes-04
    goals:
      job: { tool: open_job, values: { customer: Greg Olsen, work: gears }, answers: { customer: Greg Olsen, work: gears }, returns: { id: 533 } }
      part: { tool: add_part, values: { job_id: 502, part: chain } }
    turns:
      - { say: "check in a bike for Greg Olsen", wants: [job] }
      - { during: job, say: "oh before i forget add a chain to job 502", wants: [part] }
      - { offered: job, say: "yeah" }
      - { asked: job.work, say: "gears are slipping" }
  - name: bikes-05
    goals:
      first: { tool: add_part, values: { job_id: 488, part: inner tube } }
      second: { tool: add_part, values: { job_id: 490, part: inner tube } }
    turns:
      - { say: "add an inner tube to job 488", wants: [first] }
      - { say: "same for job 490", wants: [second] }
      - { say: "thats all for now" }
  - name: bikes-06
    goals:
      staff: { tool: list_mechanics, values: {} }
      assign: { tool: assign_job, values: { job_id: 502, mechanic_id: 1 }, answers: { mechanic_id: lena } }
    turns:
      - { say: "who are the mechanics", wants: [staff] }
      - { say: "asign job 502", wants: [assign] }
      - { asked: assign.mechanic_id, say: "lena can take it" }
  - name: bikes-07
    goals:
      part: { tool: add_part, values: { job_id: 477, part: bell } }
      jobs: { tool: list_jobs, values: {} }
    turns:
      - { say: "put a bell on job 477", wants: [part] }
      - { say: "undo that" }
      - { say: "fine ill sort it at the till. list the open jobs", wants: [jobs] }
  - name: bikes-08
    goals:
      close: { tool: close_job, values: { job_id: 495, labour: 30 }, abandoned: true }
      assign: { tool: assign_job, values: { job_id: 495, mechanic_id: 3 } }
    turns:
      - { say: "close job 495, labour 30", wants: [close] }
      - { objects: close, say: "no wait, its not done yet" }
      - { say: "assign job 495 to tariq instead", wants: [assign] }
  - name: bikes-09
    goals:
      job: { tool: open_job, values: { customer: Mrs Whitlock, work: puncture }, returns: { id: 540 } }
    turns:
      - { say: "help" }
      - { say: "i want to open a repair job", wants: [job] }
      - { asked: job.customer, say: "Mrs Whitlock" }
      - { asked: job.work, say: "just a puncture" }
      - { say: "lovely, thanks" }
  - name: bikes-10
    goals:
      first: { tool: assign_job, values: { job_id: 510, mechanic_id: 1 } }
      second: { tool: assign_job, values: { job_id: 511, mechanic_id: 2 } }
      close: { tool: close_job, values: { job_id: 507, labour: 25 } }
    turns:
      - { say: "assign job 510 to lena, assign 511 to marco and then close job 507 with 25 labour", wants: [first, second, close] }
      - { approves: close, say: "y" }
      - { say: "what time do we shut on saturdays?" }

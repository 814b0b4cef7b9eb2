name: Spoke and Chain
description: A bicycle repair workshop.
tools:
  - name: open_job
    title: Open a repair job
    description: Check a customer's bike in for repair.
    examples: ["New job for Sam Hill, puncture", "Check in a bike"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/jobs" }
    reply: "Opened job {{ result.id }} for {{ customer }}."
    parameters:
      - { name: customer, type: string, description: The customer's name, required: true }
      - { name: work, enum: [puncture, brakes, gears, full service], description: The work to be done, required: true }
      - { name: due, format: date, description: When the bike should be ready }
  - name: assign_job
    title: Assign a job
    description: Give a repair job to a mechanic.
    examples: ["Assign job 40 to Lena"]
    type: http
    request: { method: PUT, url: "${BACKEND_URL}/jobs/{{ job_id }}/mechanic" }
    reply: "Job {{ job_id }} is assigned."
    parameters:
      - { name: job_id, type: integer, description: The job number, required: true }
      - { name: mechanic_id, title: Mechanic, type: integer, required: true, choices: { tool: list_mechanics } }
  - name: add_part
    title: Add a part
    description: Charge a spare part to a repair job.
    examples: ["Add 2 spokes to job 40"]
    type: http
    request: { method: POST, url: "${BACKEND_URL}/jobs/{{ job_id }}/parts" }
    reply: "Added {{ quantity }} x {{ part }} to job {{ job_id }}."
    parameters:
      - { name: job_id, type: integer, description: The job number, required: true }
      - { name: part, type: string, description: The name of the part, examples: [saddle, gear cable], required: true }
      - { name: quantity, type: integer, minimum: 1, default: 1 }
  - name: close_job
    title: Close a job
    description: Mark a repair as finished and bill the customer.
    type: http
    confirm: true
    request: { method: POST, url: "${BACKEND_URL}/jobs/{{ job_id }}/close" }
    reply: "Job {{ job_id }} is closed."
    parameters:
      - { name: job_id, type: integer, description: The job number, required: true }
      - { name: labour, type: number, description: The labour charge in pounds, required: true }
  - name: list_jobs
    title: List open jobs
    description: Show the repairs that are still in the workshop.
    type: http
    request: { method: GET, url: "${BACKEND_URL}/jobs" }
  - name: list_mechanics
    title: List mechanics
    description: Show the workshop's mechanics.
    type: http
    request: { method: GET, url: "${BACKEND_URL}/mechanics" }

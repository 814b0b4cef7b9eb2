# Tools for the tests of what a screen shows.
- name: list_issues
  description: List the issues of a repository.
  type: template
  template: "Listed {{ repo }}, {{ limit }} at a time."
  parameters:
    - { name: page, type: integer }
    - { name: limit, type: integer, default: 20 }
    - { name: sort, enum: [newest, oldest] }
    - { name: api_url, type: string }
    - { name: repo, type: string, required: true }

- name: clear_cache
  description: Clear the cache.
  type: record
  reply: Cleared.
  parameters:
    - { name: region, type: string }

- name: search_catalogue
  description: Search the catalogue of connectors.
  type: template
  template: "Found {{ query }}"
  parameters:
    - { name: query, type: string, required: true, ask: never }

- name: order_pizza
  description: Order a pizza.
  type: record
  reply: Ordered.
  parameters:
    - { name: toppings, items: { enum: [Olives, Basil, Capers] }, required: true }

- name: weigh_parcel
  description: Weigh a parcel.
  type: record
  reply: Weighed.
  parameters:
    - { name: kilos, type: number, default: 1.125 }

- name: report_fault
  description: Report a fault.
  type: record
  timeout: 5
  parameters:
    - { name: symptom, type: string, required: true }

- name: create_contract
  description: Create a contract.
  examples: [Create a contract]
  type: record
  confirm: true
  parameters:
    - { name: vendor, type: string, required: true }
    - { name: amount, type: number, required: true }
    - { name: start, format: date, required: true }
    - { name: term, enum: [short, long], required: true }
    - { name: renews, type: boolean, required: true }
    - { name: note, recommended: true }
  translations:
    de:
      title: Vertrag anlegen
      description: Legt einen Vertrag an.
      reply: Vertrag mit {{ vendor }} angelegt.
      parameters:
        vendor: { title: Lieferant, question: Mit wem ist der Vertrag? }
        amount: { title: Betrag, description: In Euro }
        term: { title: Laufzeit, options: { short: Kurz, long: Lang } }

- name: list_contracts
  description: List the contracts.
  examples: [List the contracts]
  type: list_records
  of: create_contract

- name: pay_invoice
  description: Pay an invoice.
  examples: [Pay an invoice]
  type: record
  parameters:
    - { name: amount, type: number, required: true }

- name: book_room
  description: Book a room.
  examples: [Book a room]
  type: record
  parameters:
    - { name: day, format: date, required: true }

- name: add_vendor
  description: Add a vendor.
  examples: [Add a vendor]
  type: record
  parameters:
    - { name: name, required: true }

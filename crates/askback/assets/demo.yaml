# A small back office, which keeps its records in askback's own database.
name: askback-demo
description: Keeps a company's vendors, contracts and user accounts.
tools:
  - name: create_vendor
    description: Create a vendor (supplier).
    examples:
      - Create a vendor called Northwind Traders
      - Register a new supplier
      - We have started buying from another company
    type: record
    reply: "Vendor '{{ vendor_name }}' created successfully!"
    parameters:
      - name: vendor_name
        title: Vendor Name
        type: string
        description: The vendor's name
        examples: [Northwind Traders]
        required: true
      - { name: email, type: string, description: Contact email, format: email, examples: [sales@northwind.example] }
      - { name: phone, type: string, description: Contact phone number, examples: ["+44 20 7946 0958"] }
      - { name: location, type: string, description: City where the vendor is based, examples: [Edinburgh] }

  - name: create_contract
    description: Create a contract with a vendor.
    examples:
      - Draw up an agreement with a supplier
      - Record the deal that we signed
    type: record
    reply: "Contract with '{{ vendor_name }}' created successfully!"
    parameters:
      - name: vendor_name
        type: string
        description: The vendor the contract is with
        question: Which vendor is the contract with?
        examples: [Northwind Traders]
        # A saved vendor is found by its name. Any other name is used as it is given.
        choices: { tool: list_vendors, allow_new: true }
        required: true
      - name: amount
        type: number
        description: Contract value
        question: How much is the contract worth?
        minimum: 0
        examples: [5000]
        required: true
      - { name: currency, type: string, description: Currency, enum: [USD, EUR, GBP] }
      - name: start_date
        type: string
        format: date
        description: First day of the contract
        question: When does the contract start?
        examples: [2027-03-01]
        required: true
      - { name: end_date, type: string, format: date, description: Last day of the contract, examples: [2027-12-31] }
      - { name: auto_renew, type: boolean, description: Whether the contract renews automatically }
    checks:
      - assert: end_date >= start_date
        field: end_date
        message: The contract can't end before it starts on {{ start_date }}.

  - name: create_user
    description: Create a user account.
    examples:
      - Give a new colleague a login
      - Set someone up with access
    type: record
    reply: "User '{{ full_name }}' created successfully!"
    parameters:
      - { name: full_name, type: string, description: The person's full name, examples: [Dana Reyes], required: true }
      - { name: email, type: string, description: Their email address, format: email, examples: [dana@example.com], required: true }
      - { name: role, type: string, description: Their role, enum: [admin, editor, viewer], required: true }

  - name: list_vendors
    description: List the vendors (suppliers).
    examples:
      - Show me my vendors
      - Which suppliers do we have?
    type: list_records
    of: create_vendor

  - name: list_contracts
    description: List the contracts.
    examples:
      - Show me my contracts
      - Which agreements do we have?
    type: list_records
    of: create_contract

# The demo's flows. With no toolset file, `askback test` plays them against the demo.
today: 2027-03-05
flows:
  - name: a vendor is saved and listed
    steps:
      - { say: List the vendors, expect: { status: done, tool: list_vendors, message: nothing was found } }
      - { say: Create a vendor, expect: { status: follow_up, missing: [vendor_name] } }
      - { say: Harbour Paints, expect: { status: done, arguments: { vendor_name: Harbour Paints } } }
      - { say: Show me my vendors, expect: { status: done, message: "- Harbour Paints" } }

  - name: a contract with a new vendor needs no further question
    steps:
      - { say: Create a contract, expect: { status: follow_up, missing: [vendor_name, amount, start_date] } }
      - { say: Birch Logistics, expect: { missing: [amount, start_date] } }
      - { say: "5000", expect: { missing: [start_date] } }
      - say: tomorrow
        expect: { status: done, arguments: { vendor_name: Birch Logistics, amount: 5000, start_date: 2027-03-06 } }
      - { say: List the contracts, expect: { tool: list_contracts, message: [Birch Logistics, "5000"] } }

  - name: a contract finds its vendor by the start of the name
    forms: true
    steps:
      - say: Create a vendor
      - fill: { vendor_name: Harbour Paints }
      - { say: Create a contract, expect: { status: form } }
      - fill: { vendor_name: harbour, amount: 5000, start_date: 2027-04-01 }
        expect: { status: done, arguments: { vendor_name: Harbour Paints } }

  - name: a near miss is asked about
    steps:
      - say: Create a vendor
      - say: Harbour Paints
      - say: Create a contract
      - { say: Harbor Paints, expect: { status: follow_up, message: [Harbour Paints, Harbor Paints (new)] } }
      - { say: "yes", expect: { missing: [amount, start_date] } }
      - say: "5000"
      - { say: today, expect: { status: done, arguments: { vendor_name: Harbour Paints } } }

  - name: a contract can't end before it starts
    forms: true
    steps:
      - say: Create a contract
      - fill: { vendor_name: Birch Logistics, amount: 5000, start_date: 2027-04-01, end_date: 2027-03-01 }
        expect: { status: form, missing: [end_date], message: can't end before it starts }
      - { fill: { end_date: 2028-03-31 }, expect: { status: done } }

# ./run example exchange_suite --strategy=fuzz_targets/exchange_suite/strategy.yaml --out=suite

models:
  exchange:
    initial_state: empty_exchange
    run: trading
  small_exchange:
    initial_state: empty_exchange
    run: trading
    valid: one_security
  network:
    run: effects

pipelines:
  standard:
    description: Fill all 40 levels, make five changes between snapshots, and disturb two packets.
    steps:
      - &fill
        decompose-combinatoric:
          name: fill
          model: exchange
          tcs-per-region: 3
          sequence:
            - expand_sequence:
                constructors: [Add]
                payload:
                  expand_fields:
                    level: 1..5
                    security: [1, 2]
                    book: [Multi, Implied]
                    side: [Buy, Sell]
                  free_fields: [price]
                after_each: &maybe_send
                  alternative: [[], SendRefresh]
      - &modify
        decompose-combinatoric:
          name: modify
          model: exchange
          tcs-per-region: 3
          printer: send
          let_sequences:
            snapshots:
              - expand_sequence:
                  constructors: [Snapshot]
                  payload: {expand_fields: {security: [1, 2]}}
                  after_each: SendSnapshot
            change:
              - payload: {type: Change}
              - *maybe_send
          sequence:
            - reference: snapshots
            - reference: change
            - reference: change
            - payload: {type: Delete}
            - *maybe_send
            - reference: change
            - reference: change
            - reference: snapshots
      - decompose-combinatoric:
          name: network
          model: network
          tcs-per-region: 3
          printer: deliver
          sequence:
            - repeat: {count: 3, constructors: [Pass]}
            - repeat: {count: 2, payload: {type: effects}}
            - repeat: {count: 3, constructors: [Pass]}

  wide:
    description: The same, with every loss and reordering of the first five packets.
    steps:
      - *fill
      - *modify
      - decompose-combinatoric:
          name: network
          model: network
          tcs-per-region: 3
          printer: deliver
          sequence:
            - repeat: {count: 0..5, constructors: [Hold]}
            - repeat: {count: 0..5, payload: {type: Release}}

  short:
    description: Any number of small tests. Say how many with --max_tests.
    steps:
      - decompose-combinatoric:
          name: fill
          model: small_exchange
          sample: 1000000
          sequence:
            - repeat: {count: 2, payload: {type: Add}}
            - SendRefresh
      - decompose-combinatoric:
          name: modify
          model: small_exchange
          sample: 5
          printer: send
          sequence:
            - alternative: [payload: {type: Change}, payload: {type: Delete}, Reset]
            - SendRefresh
      - decompose-combinatoric:
          name: network
          model: network
          printer: deliver
          sequence:
            - repeat: {count: 3, payload: {type: effects}}

# A policy for `benchsieve gate --policy`. General rules come first: the last match wins.
rules:
  - match: .unit:allocs/op
    threshold: 0%

  - match: .name:Count
    action: warn
    reason: now splits at punctuation, which costs more
    expires: 2099-01-31

  - match: .name:Report
    limit: 1ms
    reason: a page must render within one frame

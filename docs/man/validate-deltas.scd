A delta lists the entries that are added to a living document, changed, removed
and renamed. This checks that each entry has a text and a case, that none is
listed twice or in two ways, that a changed entry keeps the cases which the
living document has, and that no delta lies where it would not be applied.

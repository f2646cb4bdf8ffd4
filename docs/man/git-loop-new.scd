Makes the item's folder from the templates and stages it. An id holds letters,
digits, dots, dashes and underscores, at most 100 of them.

Where the policy has several roots, the item goes to the root of the current
folder. Write <root>/<id> to name another.

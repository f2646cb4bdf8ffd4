An approver decides the next human gate. The record is bound to the staged
specs, and lapses when they change. Approving renews every lapsed gate at once.
The final approval also holds the change to the code, and only that change can
reach a protected branch; on a complete item, approving again renews it.

With *--allow-removal*, a later commit may delete or rename the item's folder.

Reads local and remote-tracking branches, without a checkout, and shows the
newest version of each item in one of four groups: needs you, in progress,
shipped and idle. With *--mine* it keeps what waits on you, as an approver or as
an author.

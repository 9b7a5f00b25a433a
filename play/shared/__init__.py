"""What a server adds to a table: invitations, attendance and clocks."""

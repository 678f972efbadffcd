"""For play that takes days: absences, loans, and nudging whoever is waited for."""

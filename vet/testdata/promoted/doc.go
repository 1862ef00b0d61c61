package promoted

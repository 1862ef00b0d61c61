package fixnames

// The fixes are the same with this file as without it.
var err, link = 1, 2

package fixnames

// The fixes are the same with this file as without it.
var err, rawURL = 1, 2

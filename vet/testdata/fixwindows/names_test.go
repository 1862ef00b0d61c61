package fixwindows

var percenturl = 1

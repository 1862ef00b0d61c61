package fixwindows

const percent = 100

module github.com/percent/percent/vet

go 1.26.0

require (
	github.com/golangci/plugin-module-register v0.1.2
	github.com/percent/percent v0.0.0-20270104171747-e551db605c6d
	golang.org/x/tools v0.53.0
)

require (
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.28.0 // indirect
)

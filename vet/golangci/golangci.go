// Package golangci registers percentvet as a module plugin of golangci-lint.
// docs/percentvet.md shows how to build golangci-lint with it.
package golangci

import (
	"fmt"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"github.com/percent/percent/vet"
	"golang.org/x/tools/go/analysis"
)

func init() { register.Plugin("percentvet", newPlugin) }

// settings is the plugin's section of .golangci.yml.
type settings struct {
	Disable []string `json:"disable"` // the names of analyzers
}

type plugin struct{ analyzers []*analysis.Analyzer }

func newPlugin(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, fmt.Errorf("percentvet: %w", err)
	}
	for _, name := range s.Disable {
		if !slices.ContainsFunc(vet.Analyzers(), func(a *analysis.Analyzer) bool { return a.Name == name }) {
			return nil, fmt.Errorf("percentvet: cannot disable %q; use misescaped, unescaped or formaturl", name)
		}
	}
	return plugin{slices.DeleteFunc(vet.Analyzers(), func(a *analysis.Analyzer) bool { return slices.Contains(s.Disable, a.Name) })}, nil
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) { return p.analyzers, nil }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

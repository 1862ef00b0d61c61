package vet_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	_ "github.com/percent/percent/vet/golangci"
	"golang.org/x/tools/go/analysis/analysistest"
)

func TestGolangciPlugin(t *testing.T) {
	newPlugin := must(register.GetPlugin("percentvet"))
	plugin := must(newPlugin(nil))
	if plugin.GetLoadMode() != register.LoadModeTypesInfo {
		t.Errorf("the load mode is %s, so the analyzers would get no types", plugin.GetLoadMode())
	}
	var names []string
	for _, analyzer := range must(plugin.BuildAnalyzers()) {
		names = append(names, analyzer.Name)
		analysistest.Run(t, newModule(t), analyzer, "./"+analyzer.Name)
	}
	if !slices.Equal(names, []string{"misescaped", "unescaped", "formaturl"}) {
		t.Errorf("the analyzers are %q", names)
	}

	some := must(must(newPlugin(map[string]any{"disable": []any{"unescaped", "formaturl"}})).BuildAnalyzers())
	if len(some) != 1 || some[0].Name != "misescaped" {
		t.Errorf("with two disabled, the analyzers are %v", some)
	}
	for wrong, settings := range map[string]map[string]any{"escaped": {"disable": []any{"escaped"}}, "enable": {"enable": nil}} {
		if _, err := newPlugin(settings); err == nil || !strings.Contains(err.Error(), `"`+wrong+`"`) {
			t.Errorf("the settings %v give %v", settings, err)
		}
	}
}

package percent_test

import (
	"net/url"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

func TestParams(t *testing.T) {
	var p percent.Params
	p.Delete("a")
	p.Add("ts", "9")
	p.Set("item", "~* !")
	p.Add("ts", "8")
	p.Add("bare", "")
	value, found := p.Lookup("bare")
	_, foundOther := p.Lookup("other")
	got := []any{p.Encode(), p.Get("ts"), p.Get("other"), p.GetAll("ts"), p.GetAll("other"), value, found, foundOther,
		p.Has("ts"), p.Has("other"), p.Values(), percent.ParamsFromValues(p.Values()).Encode()}
	want := []any{"ts=9&item=%7E*+%21&ts=8&bare=", "9", "", []string{"9", "8"}, []string(nil), "", true, false,
		true, false, url.Values{"ts": {"9", "8"}, "item": {"~* !"}, "bare": {""}}, "bare=&item=%7E*+%21&ts=9&ts=8"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	p = percent.NewParams("\uFB03", "", "b", "2", "🌈", "", "ab", "", "b", "1", "\uE000", "", "\uD7FF", "", "a", "")
	p.Sort()
	if diff := cmp.Diff(percent.NewParams("a", "", "ab", "", "b", "2", "b", "1", "\uD7FF", "", "🌈", "", "\uE000", "", "\uFB03", ""), p); diff != "" {
		t.Error(diff)
	}
}

func TestCopiesStay(t *testing.T) {
	for want, edit := range map[string]func(p *percent.Params){
		"b=9&a=2":         func(p *percent.Params) { p.Set("b", "9") },
		"b=1&a=2&b=3&z=9": func(p *percent.Params) { p.Set("z", "9") },
		"a=2":             func(p *percent.Params) { p.Delete("b") },
		"b=1&a=2&b=3":     func(p *percent.Params) { p.Canonical() },
	} {
		original := percent.NewParams("b", "1", "a", "2", "b", "3", "c", "4")
		p := original[:3]
		edit(&p)
		if p.Encode() != want || original.Encode() != "b=1&a=2&b=3&c=4" {
			t.Errorf("got %s, want %s; the original is now %s", p.Encode(), want, original.Encode())
		}
	}
}

func TestCanonical(t *testing.T) {
	for want, p := range map[string]percent.Params{
		// RFC 5849, section 3.4.1.3.2.
		"a2=r%20b&a3=2%20q&a3=a&b5=%3D%253D&c%40=&c2=&oauth_consumer_key=9djdj82h48djs9d2&oauth_nonce=7d8f3e4a" +
			"&oauth_signature_method=HMAC-SHA1&oauth_timestamp=137131201&oauth_token=kkk9d7dh3k39sjv7": percent.NewParams(
			"b5", "=%3D", "a3", "a", "c@", "", "a2", "r b", "oauth_consumer_key", "9djdj82h48djs9d2", "oauth_token", "kkk9d7dh3k39sjv7",
			"oauth_signature_method", "HMAC-SHA1", "oauth_timestamp", "137131201", "oauth_nonce", "7d8f3e4a", "c2", "", "a3", "2 q"),
		"%C3%A9=&z=%7B&z=a":          percent.NewParams("z", "a", "z", "{", "é", ""),
		"a=2&a-b=1":                  percent.NewParams("a-b", "1", "a", "2"),
		"limit=5&prefix=late%20fall": percent.NewParams("prefix", "late fall", "limit", "5"),
		"":                           nil,
	} {
		if got := p.Canonical(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestCopiesCanEachAdd(t *testing.T) {
	edited := func(edit func(p *percent.Params)) percent.Params {
		p := append(make(percent.Params, 0, 9), percent.NewParams("a", "1", "b", "2", "a", "3")...)
		edit(&p)
		return p
	}
	lenient, _ := percent.ParseQuery("k=5%&&")
	for name, p := range map[string]percent.Params{
		"ParseQuery":           Must(percent.ParseQuery("k=v&")),
		"ParseQuery, a stray":  lenient,
		"Charset.ParseQuery":   Must(lookup("gbk").ParseQuery(percent.Form, "k=v&&")),
		"NewParams":            percent.NewParams("a", "1", "b", "2", "c", "3"),
		"ParamsFromValues":     percent.ParamsFromValues(url.Values{"a": {"1", "2", "3"}}),
		"ParamsFromValues, no": percent.ParamsFromValues(url.Values{"a": nil}),
		"Set":                  edited(func(p *percent.Params) { p.Set("a", "9") }),
		"Set of a new name":    edited(func(p *percent.Params) { p.Set("z", "9") }),
		"Delete":               edited(func(p *percent.Params) { p.Delete("a") }),
		"Delete of nothing":    edited(func(p *percent.Params) { p.Delete("z") }),
	} {
		first, second := p, p
		first.Add("n", "first")
		second.Add("n", "second")
		if first.Get("n") != "first" || second.Get("n") != "second" {
			t.Errorf("after %s, the copies are %q and %q", name, first, second)
		}
	}
}

func TestParamsAllocs(t *testing.T) {
	p := percent.NewParams("a", "1")
	checkAllocs(t, "Delete of nothing", 0, func() { p.Delete("b") })
}

func TestClone(t *testing.T) {
	if percent.Params(nil).Clone() != nil {
		t.Error("the clone of nil is not nil")
	}
	p := append(make(percent.Params, 0, 8), percent.NewParams("z", "1", "a", "2")...)
	a, b := p.Clone(), p.Clone()
	a.Add("n", "1")
	b.Add("n", "2")
	b.Sort()
	if got, want := []string{p.Encode(), a.Encode(), b.Encode()}, []string{"z=1&a=2", "z=1&a=2&n=1", "a=2&n=2&z=1"}; !slices.Equal(got, want) {
		t.Errorf("the original and its clones are %q, want %q", got, want)
	}
}

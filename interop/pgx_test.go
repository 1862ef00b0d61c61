package interop

import (
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/percent/percent"
)

func TestPostgresDSN(t *testing.T) {
	for texts := range slices.Chunk(awkwardTexts(800), 4) {
		user, password, db, app := texts[0], "S3CR3T"+texts[1], "d"+texts[2], texts[3]
		for _, host := range []string{"db.example", "::1"} {
			dsn := must(percent.FormatURL("postgres://{user}:{password}@{host}:{port}/{db}?application_name={app}", user, password, host, 5433, db, app))
			c, err := pgx.ParseConfig(dsn)
			if err != nil {
				t.Fatal(err)
			}
			got := []string{c.User, c.Password, c.Host, c.Database, c.RuntimeParams["application_name"]}
			if !slices.Equal(got, []string{user, password, host, db, app}) || c.Port != 5433 {
				t.Fatalf("pgx reads %s as %q, port %d", dsn, got, c.Port)
			}
			if logged := percent.RedactURL(dsn); strings.Contains(logged, "S3CR3T") {
				t.Fatalf("%s is logged as %s", dsn, logged)
			}
		}
	}
}

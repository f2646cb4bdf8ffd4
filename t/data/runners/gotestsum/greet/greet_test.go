package greet

import (
	"os"
	"testing"
)

func TestSome(t *testing.T) {
	t.Run("a name", func(t *testing.T) {})
	t.Run("off", func(t *testing.T) { t.Skip() })
}

func TestNone(t *testing.T) {
	t.Run("off", func(t *testing.T) { t.Skip() })
}

func TestFlaky(t *testing.T) {
	if os.Mkdir("tried", 0o700) == nil {
		t.Fail()
	}
}

package terminal

import (
	"fmt"
	"io"
	"net"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// Inviter prints each new joining code in a terminal, where there is no keypad to ask for it.
func Inviter(out io.Writer) func(api.Info) {
	printed := ""
	return func(info api.Info) {
		if info.JoinURL == "" || info.JoinURL == printed {
			return
		}
		printed = info.JoinURL
		code, _ := display.QR(info.JoinURL) // the address is printed in any case
		screen := display.Screen{Title: "Seat code " + info.JoinCode, QR: code}
		_, _ = fmt.Fprintf(out, "%sPhones join at %s\n", screen, info.JoinURL)
	}
}

// MosquittoLines are commands that watch the table and play at it.
func MosquittoLines(broker net.Addr, id, user, password string) []string {
	address, ok := broker.(*net.TCPAddr)
	if !ok {
		return []string{"# there is nothing to connect to without --mqtt-listen"}
	}
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	prefix := api.Prefix(id)
	to := fmt.Sprintf("-h %s -p %d -u %s -P %s -t %s", host, address.Port, user, password, prefix)
	// The same id within a minute would be taken for a repeat.
	publish := func(fields string) string {
		return fmt.Sprintf(`mosquitto_pub %scmd -m '{"id":"'$(date +%%s)'",%s}'`, to, fields)
	}
	return []string{
		fmt.Sprintf("mosquitto_sub %sreply -t %sevent -t %[2]sscreen -v", to, prefix), "",
		publish(`"cmd":"new_game","players":["Ann","Bo"]`), "",
		publish(`"cmd":"play","tiles":{"H8":"Q","I8":"I"}`), "",
		publish(`"cmd":"end_turn"`), "",
	}
}

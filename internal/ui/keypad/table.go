package keypad

import (
	"fmt"
	"strings"
)

// welcome is the screen of a table that has had no game yet.
func (p *Panel) welcome() view {
	lines := p.warnings()
	if spot := p.info.Hotspot; spot != nil {
		lines = append(lines, "Wi-Fi "+spot.Name, "Password "+spot.Password)
	}
	if p.info.URL != "" {
		lines = append(lines, p.address())
	}
	return view{
		title: "Scrabbletron", text: strings.Join(lines, "\n"),
		options: []option{{"1", "New game", p.openSetUp}, p.menuOption()}, unlisted: p.actions(),
	}
}

func (p *Panel) warnings() (lines []string) {
	for _, w := range p.state.Warnings {
		lines = append(lines, capital(w.Text))
	}
	return lines
}

func (p *Panel) address() string {
	return strings.TrimSuffix(strings.TrimPrefix(p.info.URL, "http://"), "/")
}

// openPhones leads a phone on to the table's hotspot, if there is one, and then to a seat.
func (p *Panel) openPhones() {
	onWiFi := false
	p.stack = append(p.stack, page{lasts: true, view: func() view {
		if spot := p.info.Hotspot; spot != nil && !onWiFi {
			escape := strings.NewReplacer(`\`, `\\`, `;`, `\;`, `,`, `\,`, `:`, `\:`, `"`, `\"`).Replace
			return view{
				qr:      fmt.Sprintf("WIFI:T:WPA;S:%s;P:%s;;", escape(spot.Name), escape(spot.Password)),
				title:   "Join Wi-Fi",
				text:    spot.Name + "\n" + spot.Password,
				options: []option{{"#", "Next", func() { onWiFi = true }}}, unlisted: []option{p.backOption()},
			}
		}
		if p.info.URL == "" {
			return view{title: "Phones", text: "There is no network, or the dashboard is off.", options: []option{p.backOption()}}
		}
		return view{qr: p.info.JoinURL, title: "Seat code", big: p.info.JoinCode, text: p.address(), options: []option{p.backOption()}}
	}})
}

func (p *Panel) openTable() {
	options := []option{{"1", "Owner's code", func() {
		p.open(func() view {
			return view{title: "Owner's code", big: p.info.OwnerCode, text: p.address(), options: []option{{"*", "Hide", p.closePages}}}
		})
	}}}
	if p.PowerOff != nil {
		options = append(options, option{"2", "Shut down", func() {
			p.confirm("Shut down?", "The game is saved.", func() { p.closePages(); p.off = true; p.PowerOff() })
		}})
	}
	if warnings := p.warnings(); len(warnings) > 0 {
		options = append(options, option{"3", "Warnings", func() { p.notice = &notice{text: strings.Join(warnings, "\n")} }})
	}
	p.choose("Table", options...)
}

package api

// Info is how phones reach the table. It holds codes, so it is private.
type Info struct {
	URL       string   `json:"url,omitempty"`      // the dashboard; empty when it is off or there is no network
	JoinURL   string   `json:"join_url,omitempty"` // for the QR code: takes a seat with no typing
	JoinCode  string   `json:"join_code,omitempty"`
	OwnerCode string   `json:"owner_code,omitempty"`
	Hotspot   *Hotspot `json:"hotspot,omitempty"`
}

// A Hotspot is the table's own Wi-Fi network.
type Hotspot struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

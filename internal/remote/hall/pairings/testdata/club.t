# Tuesday
Lee, Ann               1620 2 3; 401; board 1 1; p12 1 2; team North\; East
Ray, Bo                1544 1 0; 377; board 1 0; p12 2 0; password sesame
Müller, Zoë            1490.12 4 1; 350; board 2 1; p12 2 1
Van Dyke, Di           1301 3 5; 350; board 2 2; p12 1 3
Ed                        0 0 4; 50; board 0 2; p12 0 3
# Flo left
Oak, Flo                900 0 0; -50; off -50

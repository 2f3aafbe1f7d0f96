"""The avatar's colours, as RGB. Hands are lighter than the face, and both than the clothes."""

Colour = tuple[int, int, int]

INK = (58, 30, 24)
PALM = (255, 226, 204)
PALM_CREASE = (205, 146, 122)
HAND_BACK = (240, 188, 146)
KNUCKLE = (196, 134, 98)
TENDON = (226, 170, 128)
NAIL = (255, 238, 232)

FACE = (208, 152, 114)
FACE_SHADE = (184, 126, 92)
FACE_LINE = (122, 72, 50)
HAIR = (36, 26, 26)
HAIR_SHINE = (70, 52, 48)
EYE_WHITE = (250, 246, 240)
IRIS = (54, 32, 24)
LIPS = (170, 84, 76)
MOUTH = (62, 20, 24)
TONGUE = (190, 92, 92)

SHIRT = (24, 52, 76)
SLEEVE = (31, 64, 91)
TRIM = (52, 98, 128)
SEAM = (12, 24, 38)

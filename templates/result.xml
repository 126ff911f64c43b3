<?xml version="1.0" encoding="UTF-8"?>
<gridpress version="{{ version }}">
{{ self::SLOT|safe }}</gridpress>


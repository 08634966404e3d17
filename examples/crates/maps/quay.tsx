<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.0" name="quay" tilewidth="10" tileheight="10" tilecount="24" columns="4">
 <image source="../quay.png" width="40" height="60"/>
</tileset>

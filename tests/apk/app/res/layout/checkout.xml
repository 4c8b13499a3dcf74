<FrameLayout xmlns:android="http://schemas.android.com/apk/res/android">
  <Button android:id="@+id/place_order" android:text="Place order" />
</FrameLayout>
